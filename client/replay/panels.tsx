// The sections of a replay's side panel: the record's warnings, and the wall.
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
import { RULE_NAMES, type Rules } from '../../game/rules/options';
import { YAKU, type YakuId } from '../../game/score/yaku';
import type { Tile } from '../../game/tiles/tile';
import { codedWarningsOf } from '../../records/messages';
import type { CodedMessage, Transcript, TranscriptRound } from '../../records/record';
import { Cause } from '../common/controls';
import { useText } from '../locales/text';
import { RulePairs } from '../table/settings-dialog';
import { TileRow } from '../tiles/tile';

const MAX_REPLACEMENTS_SHOWN = 4;

/** A record without walls gives only the tiles that came into play. The others are null. */
function knownWall({ wall, events }: TranscriptRound, rules: Rules): readonly (Tile | null)[] {
  if (wall) return wall;
  const known = Array<Tile | null>(wallSize(rules)).fill(null);
  const seen = { draws: 0, replacements: 0, indicators: 0 };
  for (const event of events) {
    if (event.type === 'deal' || event.type === 'indicator') {
      const tile = event.type === 'deal' ? event.indicator : event.tile;
      known[indicatorIndex(rules, seen.indicators++)] = tile;
    } else if (event.type === 'draw' && event.replacement) {
      known[replacementIndex(rules, seen.replacements++)] = event.tile;
    } else if (event.type === 'draw') {
      known[drawIndex(rules, seen.draws++)] = event.tile;
    } else if (event.type === 'result') {
      for (const { hand } of event.result.winners) {
        hand.uraIndicators.forEach((tile, at) => (known[uraIndex(rules, at)] = tile));
      }
    }
  }
  return known;
}

interface WallProps {
  readonly round: TranscriptRound;
  readonly table: Readonly<Table>;
  readonly isOpen?: boolean;
}

export function Wall({ round, table, isOpen }: WallProps): ReactNode {
  const { t } = useText();
  const { rules, tilesLeft, replacements } = table;
  const wall = knownWall(round, rules);
  const next = nextDrawIndex(wall as readonly Tile[], table);
  const tilesAt = (indexOf: typeof uraIndex, from: number, count: number): (Tile | null)[] =>
    Array.from({ length: count }, (_, at) => wall[indexOf(rules, from + at)]);
  const replacementsLeft = replacementsInWall(rules) - replacements;
  const replacementsShown = Math.min(tilesLeft, replacementsLeft, MAX_REPLACEMENTS_SHOWN);
  const parts = [
    [t('replay.draws'), wall.slice(next, next + tilesLeft)],
    [t('replay.replacements'), tilesAt(replacementIndex, replacements, replacementsShown)],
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

/** Shows rules and yaku by their names in the visitor's language, instead of by identifier. */
function Warning({ warning, rules }: { warning: CodedMessage; rules: Rules }): ReactNode {
  const { t, words } = useText();
  const { code, params, message } = warning;
  if (code === 'rulesAssumed') {
    const names = RULE_NAMES.filter((name) => ` ${params.changes}`.includes(` ${name}=`));
    return (
      <>
        {t('replay.assumed')}
        <RulePairs rules={rules} names={names} />
      </>
    );
  }
  if (code !== 'valueDiffers' || params.name !== 'yaku') return <Cause cause={warning} />;

  const named = (text: string | number): string =>
    String(text).replace(/\w+/g, (word) =>
      Object.hasOwn(YAKU, word) ? words.yakuName(YAKU[word as YakuId]) : word,
    );
  const values = { ours: named(params.ours), recorded: named(params.recorded) };
  return <Cause cause={{ code, params: { ...params, ...values }, message: named(message) }} />;
}

export function RecordWarnings({ transcript }: { readonly transcript: Transcript }): ReactNode {
  const { t } = useText();
  if (transcript.warnings.length === 0) return null;
  return (
    <section className="record-warnings" aria-label={t('replay.about')}>
      <h2>{t('replay.about')}</h2>
      <ul>
        {codedWarningsOf(transcript).map((warning, index) => (
          <li key={index}>
            <Warning warning={warning} rules={transcript.rules} />
          </li>
        ))}
      </ul>
    </section>
  );
}
