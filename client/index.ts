// The entry point `bgio-riichi/react`.
export { RiichiBoard, RiichiReplay } from './exported';
export type { RiichiBoardProps, RiichiReplayProps } from './exported';
export { RiichiHand, RiichiMeld, RiichiTile } from './pieces';
export type { RiichiHandProps, RiichiMeldProps, RiichiTileProps, ShownMeld } from './pieces';
