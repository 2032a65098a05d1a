// The entry point `bgio-riichi/react`.
export { RiichiBoard, RiichiReplay } from '../client/exported';
export type { RiichiBoardProps, RiichiReplayProps } from '../client/exported';
export { RiichiHand, RiichiMeld, RiichiTile } from '../client/pieces';
export type {
  RiichiHandProps,
  RiichiMeldProps,
  RiichiTileProps,
  ShownMeld,
} from '../client/pieces';
