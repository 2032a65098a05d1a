// Tiles, melds and hands for other people's pages. Each flows inline, like an image.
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

/** What every piece takes. */
interface PieceProps {
  /** A tile's width, in pixels or as a CSS length such as `1.5em`. By default 32. */
  readonly size?: number | string;
  /** The tiles to mark as dora, as numbers or in notation. */
  readonly dora?: string | readonly Tile[];
  /** In which screen readers name the tiles. By default, the visitor's. */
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

/** What `RiichiTile` takes. */
export interface RiichiTileProps extends PieceProps {
  /** A number, or notation such as `m5`. Null lies face down. */
  readonly tile: string | Tile | null;
  readonly sideways?: boolean;
}

/** Shows one tile. */
export function RiichiTile({ tile, sideways, ...piece }: RiichiTileProps): ReactNode {
  return (
    <Piece {...piece}>
      <TileImage tile={tile === null ? null : toTile(tile)} isSideways={sideways} />
    </Piece>
  );
}

/** A chi, pon or kan to show. Four tiles with none of `called`, `from` and `added` are a closed kan. */
export interface ShownMeld {
  /** All three or four, as numbers or in notation. */
  readonly tiles: string | readonly Tile[];
  /** The one that was called. By default the first. */
  readonly called?: string | Tile | null;
  /** Where the player who gave it sits. By default on the left. */
  readonly from?: Giver;
  /** The one that turned a pon into a kan. */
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

/** What `RiichiMeld` takes. */
export interface RiichiMeldProps extends ShownMeld, PieceProps {}

/** Shows a chi, pon or kan as it lies on a table. */
export function RiichiMeld({ size, dora, language, ...meld }: RiichiMeldProps): ReactNode {
  return (
    <Piece {...{ size, dora, language }}>
      <ValidatedMeld meld={meld} />
    </Piece>
  );
}

/** What `RiichiHand` takes. */
export interface RiichiHandProps extends PieceProps {
  /** The concealed tiles, as numbers or in notation. They are shown in this order. */
  readonly tiles: string | readonly Tile[];
  /** One more, which stands apart. */
  readonly drawn?: string | Tile | null;
  /** In the order in which they were made. */
  readonly melds?: readonly ShownMeld[];
}

/** Shows a row of tiles, with a drawn tile and melds beside it. */
export function RiichiHand({
  tiles,
  drawn = null,
  melds = [],
  ...piece
}: RiichiHandProps): ReactNode {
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
