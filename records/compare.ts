// Finds the first difference between a record and the engine's replay of it.
import type { RoundResult, RoundStart, Seat, Winner } from '../game/engine/state';
import { quote } from '../game/errors';
import { winningTile } from '../game/score/win';
import { formatTile, formatTiles } from '../game/tiles/notation';
import { NORTH, sortTiles, type Tile } from '../game/tiles/tile';
import { recordMessage } from './messages';
import type {
  CodedMessage,
  RecordedEnding,
  RecordedStakes,
  RecordedStep,
  RecordedWin,
} from './record';

/** A difference between the record and the engine, or null if there is none. */
export type Difference = CodedMessage | null;

/** The values that are compared, each with the start of the message for a difference in it. */
const SUBJECTS = {
  nextRound: 'the next round is',
  dealSticks: 'the sticks at the deal are',
  dealScores: 'the scores at the deal are',
  dealtTiles: 'seat # is dealt',
  depositScores: 'after the deposit the scores are',
  kanIndicators: 'the kan indicators are',
  endReason: 'the round ends by',
  winners: 'the winning seats are',
  tenpaiSeats: 'the tenpai seats are',
  shownTiles: 'seat # shows',
  discarder: 'seat # wins from seat',
  winningTile: 'seat # wins on',
  winningHand: 'seat # wins with',
  meldedTiles: 'seat # has melded',
  doraIndicators: 'the dora indicators are',
  uraIndicators: 'the ura indicators are',
  yaku: 'the yaku of seat # are',
  han: 'the han of seat # are',
  fu: 'the fu of seat # are',
  points: 'seat # scores',
  limit: 'the limit of seat # is',
  liableSeat: 'the seat liable for seat # is',
  honba: 'the honba at the result are',
  sticks: 'the sticks at the result are',
  scoresBefore: 'the scores before the result are',
  payments: 'the payments are',
  scoresAfter: 'the scores after the result are',
  finalScores: 'the final scores are',
  finalRanks: 'the final ranks are',
  finalResults: 'the final results are',
} as const;

export type ComparedValue = keyof typeof SUBJECTS;

/** A fast path: most values are equal, and need not be formatted. */
function isShallowEqual(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

/** Compares two values by their text, unless the record omits its value. `seat` is their owner. */
export function compareValue<Value>(
  name: ComparedValue,
  ours: Value,
  recorded: Value | undefined,
  format: (value: Value) => string = formatValue,
  seat?: Seat,
): Difference {
  if (recorded === undefined || isShallowEqual(ours, recorded)) return null;
  const subject = SUBJECTS[name].replace('#', String(seat));
  const params = { name, subject, ours: format(ours), recorded: format(recorded) };
  return params.ours === params.recorded ? null : recordMessage('valueDiffers', params);
}

export const formatInOrder = (tiles: readonly Tile[]): string => formatTiles(tiles) || 'none';
export const formatSorted = (tiles: readonly Tile[] | null): string =>
  formatInOrder(sortTiles(tiles ?? []));
const formatValue = (value: unknown): string => [value].flat().join(', ') || 'none';

type NamedYaku = NonNullable<RecordedWin['yaku']>;

/** Sums the han of yaku that share a name. */
function formatYaku(yaku: NamedYaku): string {
  const totals = new Map<string, number>();
  for (const { id, han } of yaku) totals.set(id, (totals.get(id) ?? 0) + han);
  return formatValue([...totals].map(([id, han]) => (han > 0 ? `${id} ${han}` : id)).sort());
}

export function describeStep(step: RecordedStep | undefined): string {
  switch (step?.type) {
    case undefined:
      return 'the round ends';
    case 'indicator':
      return `the indicator ${formatTile(step.tile)} is turned`;
    case 'draw':
      return `seat ${step.seat} draws ${formatTile(step.tile!)}`;
    case 'discard': {
      const tile = `${step.drawn ? 'the drawn ' : ''}${formatTile(step.tile)}`;
      return `seat ${step.seat} discards ${tile}${step.riichi ? ' with riichi' : ''}`;
    }
    case 'deposit':
      return `seat ${step.seat} pays the riichi deposit`;
    case 'north':
      return `seat ${step.seat} sets a North aside`;
    case 'meld': {
      const { type, tiles, called, from, added } = step.meld;
      const call = called === null ? '' : ` on ${formatTile(called)} from seat ${from}`;
      const addition = added === null ? '' : `, adding ${formatTile(added)}`;
      return `seat ${step.seat} makes the ${type} ${formatTiles(tiles)}${call}${addition}`;
    }
  }
}

function isSameStep(ours?: RecordedStep, recorded?: RecordedStep): boolean {
  // A fast path: nearly all steps are draws or discards, which need not be formatted.
  if (ours?.type === 'draw' && recorded?.type === 'draw') {
    return ours.seat === recorded.seat && ours.tile === recorded.tile;
  }
  if (ours?.type === 'discard' && recorded?.type === 'discard') {
    const { seat, tile, drawn, riichi } = recorded;
    return (
      ours.seat === seat && ours.tile === tile && ours.drawn === drawn && ours.riichi === riichi
    );
  }
  return describeStep(ours) === describeStep(recorded);
}

export function compareStep(ours?: RecordedStep, recorded?: RecordedStep): Difference {
  if (!isSameStep(ours, recorded)) {
    const params = { ours: describeStep(ours), recorded: describeStep(recorded) };
    return recordMessage('stepDiffers', params);
  }
  if (recorded?.type !== 'deposit') return null;
  return compareValue('depositScores', ours!.scores ?? [], recorded.scores);
}

type Stakes = Pick<RoundStart, 'honba' | 'sticks' | 'scores'>;

function addDeltas(scores: readonly number[], deltas: readonly number[]): number[] {
  return scores.map((score, seat) => score + deltas[seat]);
}

function compareStakes(
  ours: Stakes,
  deltas: readonly number[],
  recorded: RecordedStakes,
): Difference {
  return (
    compareValue('honba', ours.honba, recorded.honba) ??
    compareValue('sticks', ours.sticks, recorded.sticks) ??
    compareValue('scoresBefore', ours.scores, recorded.scoresBefore) ??
    compareValue('payments', deltas, recorded.deltas) ??
    compareValue('scoresAfter', addDeltas(ours.scores, deltas), recorded.scoresAfter)
  );
}

/** The tiles of a winner's melds, and the Norths that it set aside. */
export function meldedTiles({ melds, norths }: Winner['hand']): Tile[] {
  return [...melds.flatMap(({ tiles }) => tiles), ...Array<Tile>(norths).fill(NORTH)];
}

function compareWin(winner: Winner, recorded: RecordedWin): Difference {
  const { seat, from, liable, hand, score } = winner;
  const melded = meldedTiles(hand);
  // Only a riichi winner's ura indicators count, but some formats list them for the whole round.
  const ura = hand.riichi === 'none' ? undefined : recorded.uraIndicators;
  const yaku = score.yaku.map(({ id, han }) => ({ id: recorded.yakuNames?.[id] ?? id, han }));
  const compare: typeof compareValue = (name, ours, stated, format) =>
    compareValue(name, ours, stated, format, seat);
  return (
    compare('discarder', from, recorded.from) ??
    compare('winningTile', winningTile(hand), recorded.winningTile, formatTile) ??
    compare('winningHand', hand.tiles, recorded.tiles, formatSorted) ??
    compare('meldedTiles', melded, recorded.melded, formatSorted) ??
    compare('doraIndicators', hand.doraIndicators, recorded.doraIndicators, formatInOrder) ??
    compare('uraIndicators', hand.uraIndicators, ura, formatInOrder) ??
    compare<NamedYaku>('yaku', yaku, recorded.yaku, formatYaku) ??
    compare('han', score.han, recorded.han) ??
    compare('fu', score.fu, recorded.fu) ??
    compare('points', score.points, recorded.points) ??
    compare('limit', score.limit, recorded.limit) ??
    compare('liableSeat', liable, recorded.liable)
  );
}

/** `before` is the table just before the result. */
export function compareEnding(
  before: Stakes,
  ours: RoundResult,
  recorded: RecordedEnding,
): Difference {
  const seats = ({ winners }: RoundResult | RecordedEnding): number[] =>
    winners.map(({ seat }) => seat);
  const seatsWith = (flags: readonly unknown[]): string =>
    formatValue([...flags.keys()].filter((seat) => flags[seat]));
  const isWallExhausted = ours.reason === 'exhaustive' || ours.reason === 'nagashi';
  const reason = recorded.unknownName === undefined ? recorded.reason : quote(recorded.unknownName);
  const tenpai = isWallExhausted ? recorded.tenpai : undefined;
  let difference =
    compareValue<string>('endReason', ours.reason, reason) ??
    compareValue('winners', seats(ours), seats(recorded)) ??
    compareValue<readonly unknown[]>('tenpaiSeats', ours.shown, tenpai, seatsWith);

  ours.shown.forEach((tiles, seat) => {
    difference ??= compareValue('shownTiles', tiles, recorded.shown?.[seat], formatSorted, seat);
  });
  let stakes = before;
  ours.winners.forEach((winner, index) => {
    difference ??=
      compareWin(winner, recorded.winners[index]) ??
      compareStakes(stakes, winner.deltas, recorded.winners[index]);
    stakes = { honba: stakes.honba, sticks: 0, scores: addDeltas(stakes.scores, winner.deltas) };
  });
  return difference ?? compareStakes(before, ours.deltas, recorded);
}
