import type { ReactNode } from 'react';
import type { Table } from '../../game/engine/state';
import {
  INDICATORS,
  drawIndex,
  indicatorIndex,
  nextDrawIndex,
  replacementIndex,
  replacementsInWall,
  uraIndex,
  wallSize,
} from '../../game/engine/wall';
import type { Rules } from '../../game/rules/options';
import type { Tile } from '../../game/tiles/tile';
import type { TranscriptRound } from '../../records/record';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';

const MAX_REPLACEMENTS_SHOWN = 4;

/** A record without walls gives only the tiles that came into play. The others are null. */
function knownWall({ wall, events }: TranscriptRound, rules: Rules): readonly (Tile | null)[] {
  if (wall) return wall;
  const known = Array<Tile | null>(wallSize(rules)).fill(null);
  const seen = { draws: 0, replacements: 0, indicators: 0 };
  for (const event of events) {
    if (event.type === 'deal') known[indicatorIndex(rules, seen.indicators++)] = event.indicator;
    else if (event.type === 'indicator') {
      known[indicatorIndex(rules, seen.indicators++)] = event.tile;
    } else if (event.type === 'draw' && event.replacement) {
      known[replacementIndex(rules, seen.replacements++)] = event.tile;
    } else if (event.type === 'draw') known[drawIndex(rules, seen.draws++)] = event.tile;
    else if (event.type === 'result') {
      for (const { hand } of event.result.winners) {
        hand.uraIndicators.forEach((tile, at) => (known[uraIndex(rules, at)] = tile));
      }
    }
  }
  return known;
}

interface Props {
  readonly round: TranscriptRound;
  readonly table: Readonly<Table>;
  readonly isOpen?: boolean;
}

export function Wall({ round, table, isOpen }: Props): ReactNode {
  const { t } = useText();
  const { rules, tilesLeft, replacements } = table;
  const wall = knownWall(round, rules);
  const next = nextDrawIndex(wall as readonly Tile[], table);
  const tilesAt = (indexOf: typeof uraIndex, from: number, count: number): (Tile | null)[] =>
    Array.from({ length: count }, (_, at) => wall[indexOf(rules, from + at)]);
  const replacementsLeft = Math.min(tilesLeft, replacementsInWall(rules) - replacements);
  const parts = [
    [t('replay.draws'), wall.slice(next, next + tilesLeft)],
    [
      t('replay.replacements'),
      tilesAt(replacementIndex, replacements, Math.min(replacementsLeft, MAX_REPLACEMENTS_SHOWN)),
    ],
    [t('table.indicators'), tilesAt(indicatorIndex, 0, INDICATORS)],
    [t('results.ura'), tilesAt(uraIndex, 0, INDICATORS)],
  ] as const;
  return (
    <details className="wall" open={isOpen}>
      <summary>{t('replay.wall')}</summary>
      {parts.map(([name, tiles]) => (
        <div key={name} role="group" aria-label={name}>
          <span className="caption">{name}</span>
          <TileRow tiles={tiles} />
        </div>
      ))}
      {!round.wall && <p className="muted">{t('replay.unknownWall')}</p>}
    </details>
  );
}
