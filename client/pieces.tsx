import type { CSSProperties, ReactNode } from 'react';
import { InputError, quote } from '../game/errors';
import { isWellFormed } from '../game/score/check-win';
import type { Language } from '../game/score/words';
import type { MeldType } from '../game/tiles/meld';
import { formatTiles, parseTile, parseTiles } from '../game/tiles/notation';
import { checkTiles, checkedTile, kindOf, sortTiles, type Tile } from '../game/tiles/tile';
import { Theme } from './common/root';
import { CALL_DIRECTIONS, meldSlots, type Giver } from './tiles/meld-layout';
import { MeldImage } from './tiles/melds';
import { HighlightsContext, TileImage, TileRow } from './tiles/tile';

/** The props common to `RiichiTile`, `RiichiMeld` and `RiichiHand`. */
interface PieceProps {
  /** The width of a tile, in pixels or as a CSS length such as `1.5em`. Defaults to 32. */
  readonly size?: number | string;
  /** The tiles to mark as dora, as numbers or in notation. */
  readonly dora?: string | readonly Tile[];
  /** The language of tile names for screen readers. Defaults to the user's language. */
  readonly language?: Language;
}

const toTile = (tile: string | Tile): Tile =>
  typeof tile === 'string' ? parseTile(tile) : checkedTile(tile);

function toTiles(tiles: string | readonly Tile[]): readonly Tile[] {
  if (typeof tiles === 'string') return parseTiles(tiles);
  checkTiles(tiles);
  return tiles;
}

function Piece(props: PieceProps & { readonly children: ReactNode }): ReactNode {
  const { size = 32, dora = [], language, children } = props;
  const style = { '--tile': typeof size === 'number' ? `${size}px` : size } as CSSProperties;
  return (
    <Theme language={language} kind="piece">
      <span className="piece" style={style}>
        <HighlightsContext value={{ dora: toTiles(dora).map(kindOf), pointed: null }}>
          {children}
        </HighlightsContext>
      </span>
    </Theme>
  );
}

/** The props of `RiichiTile`. */
export interface RiichiTileProps extends PieceProps {
  /** A tile number, or notation such as `m5`. Null is a face-down tile. */
  readonly tile: string | Tile | null;
  readonly sideways?: boolean;
}

/** Displays one tile. */
export function RiichiTile({ tile, sideways, ...piece }: RiichiTileProps): ReactNode {
  return (
    <Piece {...piece}>
      <TileImage tile={tile === null ? null : toTile(tile)} isSideways={sideways} />
    </Piece>
  );
}

/** A chi, pon or kan. Four tiles without `called`, `from` or `added` are a closed kan. */
export interface ShownMeld {
  /** All three or four tiles, as numbers or in notation. */
  readonly tiles: string | readonly Tile[];
  /** The called tile. Defaults to the first. */
  readonly called?: string | Tile | null;
  /** The direction of the player who discarded the called tile. Defaults to `left`. */
  readonly from?: Giver;
  /** The tile that was added to a pon to make a kan. */
  readonly added?: string | Tile | null;
}

function ValidatedMeld({ meld }: { readonly meld: ShownMeld }): ReactNode {
  const { from = 'left' } = meld;
  const given = toTiles(meld.tiles);
  const tiles = sortTiles(given);
  const added = meld.added === undefined || meld.added === null ? null : toTile(meld.added);
  const isClosed = tiles.length === 4 && (meld.called ?? meld.from ?? added) === null;
  const called = isClosed ? null : toTile(meld.called ?? given[0]);

  let type: MeldType = kindOf(tiles[0]) === kindOf(tiles[1]) ? 'pon' : 'chi';
  if (tiles.length === 4 || added !== null) {
    type = isClosed ? 'closedKan' : added === null ? 'openKan' : 'addedKan';
  }
  const isHeld = (tile: Tile | null): boolean => tile === null || tiles.includes(tile);
  if (!isWellFormed({ type, tiles }) || !isHeld(called) || !isHeld(added)) {
    throw new InputError(`${formatTiles(tiles)} is not a run, a triplet or a kan with those tiles`);
  }
  if (!CALL_DIRECTIONS.includes(from)) {
    throw new InputError(`from is one of ${CALL_DIRECTIONS.join(', ')}, not ${quote(from)}`);
  }
  return <MeldImage type={type} slots={meldSlots({ tiles, called, added }, from)} />;
}

/** The props of `RiichiMeld`. */
export interface RiichiMeldProps extends ShownMeld, PieceProps {}

/** Displays a chi, pon or kan, with the called tile sideways. */
export function RiichiMeld({ size, dora, language, ...meld }: RiichiMeldProps): ReactNode {
  return (
    <Piece {...{ size, dora, language }}>
      <ValidatedMeld meld={meld} />
    </Piece>
  );
}

/** The props of `RiichiHand`. */
export interface RiichiHandProps extends PieceProps {
  /** The concealed tiles, as numbers or in notation. They are shown in this order. */
  readonly tiles: string | readonly Tile[];
  /** The drawn tile, shown apart from the others. */
  readonly drawn?: string | Tile | null;
  /** The melds, in the order in which they were called. */
  readonly melds?: readonly ShownMeld[];
}

/** Displays a hand: concealed tiles, an optional drawn tile, and melds. */
export function RiichiHand(props: RiichiHandProps): ReactNode {
  const { tiles, drawn = null, melds = [], ...piece } = props;
  return (
    <Piece {...piece}>
      <TileRow tiles={toTiles(tiles)} />
      {drawn !== null && <TileImage tile={toTile(drawn)} />}
      {melds.length > 0 && (
        <span className="melds">
          {melds.map((meld, index) => (
            <ValidatedMeld key={index} meld={meld} />
          ))}
        </span>
      )}
    </Piece>
  );
}
