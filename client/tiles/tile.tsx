import { clsx } from 'clsx';
import { createContext, use, type ReactNode } from 'react';
import { EAST, isHonour, kindOf, rankOf, type Kind, type Tile } from '../../game/tiles/tile';
import { useText } from '../locales/text';

interface Highlights {
  readonly dora: readonly Kind[];
  /** The kind of the selected or hovered tile. Its other copies are highlighted. */
  readonly pointed: Kind | null;
}

export const HighlightsContext = createContext<Highlights>({ dora: [], pointed: null });

const HONOUR_LETTERS = ['E', 'S', 'W', 'N', 'Wh', 'G', 'R'];

interface Props {
  /** Null is a face-down tile. */
  readonly tile: Tile | null;
  readonly isSideways?: boolean;
  readonly className?: string;
  /** Extra text for screen readers. */
  readonly notes?: readonly string[];
}

/** A tile, as wide as the CSS variable `--tile`. */
export function TileImage({ tile, isSideways, className, notes = [] }: Props): ReactNode {
  const { t, tileName } = useText();
  const { dora, pointed } = use(HighlightsContext);
  if (tile === null) return <span className={clsx('tile back', className)} />;

  const kind = kindOf(tile);
  const isDora = dora.includes(kind);
  return (
    <span
      role="img"
      aria-label={[tileName(tile), ...(isDora ? [t('table.dora')] : []), ...notes].join(t('comma'))}
      title={tileName(tile)}
      className={clsx('tile', className, {
        sideways: isSideways,
        dora: isDora,
        pointed: kind === pointed,
      })}
      data-face={tile}
      data-numeral={isHonour(kind) ? HONOUR_LETTERS[kind - EAST] : rankOf(kind) + 1}
    />
  );
}

interface TileRowProps {
  readonly tiles: readonly (Tile | null)[];
  /** The index of the tile to mark as the winning tile. */
  readonly winningAt?: number;
}

export function TileRow({ tiles, winningAt }: TileRowProps): ReactNode {
  const { t } = useText();
  const winning = { className: 'newest', notes: [t('tiles.winning')] };
  return (
    <span className="tiles">
      {tiles.map((tile, index) => (
        <TileImage key={index} tile={tile} {...(index === winningAt && winning)} />
      ))}
    </span>
  );
}
