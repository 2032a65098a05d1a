// Finds the first difference between a record and what the engine made of it.
import type { Outcome } from '../game/engine/outcome';
import { roundName, type RoundResult, type RoundStart, type Winner } from '../game/engine/state';
import { quote } from '../game/errors';
import { winningTile } from '../game/score/win';
import { formatTile, formatTiles } from '../game/tiles/notation';
import { NORTH, sortTiles, type Tile } from '../game/tiles/tile';
import type {
  GameRecord,
  RecordedEnding,
  RecordedStakes,
  RecordedStep,
  RecordedWin,
  RoundRecord,
} from './record';

/** A sentence that names the difference, or null if there is none. */
export type Difference = string | null;

/** Most values are plainly the same, and need not be put into words. */
function isPlainlySame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

/** What the record leaves out cannot differ. */
function differ<Value>(
  subject: string,
  ours: Value,
  recorded: Value | undefined,
  show: (value: Value) => string = String,
): Difference {
  if (recorded === undefined || isPlainlySame(ours, recorded)) return null;
  if (show(ours) === show(recorded)) return null;
  return `${subject} ${show(ours)} here, ${show(recorded)} in the record`;
}

const inOrder = (tiles: readonly Tile[]): string => formatTiles(tiles) || 'none';
const sorted = (tiles: readonly Tile[] | null): string => inOrder(sortTiles(tiles ?? []));
const list = (values: readonly unknown[]): string => values.join(', ') || 'none';
const orNone = (value: unknown): string => String(value ?? 'none');

type NamedYaku = NonNullable<RecordedWin['yaku']>;

/** Yaku that share a name are added up. */
function showYaku(yaku: NamedYaku): string {
  const totals = new Map<string, number>();
  for (const { id, han } of yaku) totals.set(id, (totals.get(id) ?? 0) + han);
  return list([...totals].map(([id, han]) => (han > 0 ? `${id} ${han}` : id)).sort());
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

function isSameStep(ours: RecordedStep | undefined, recorded: RecordedStep | undefined): boolean {
  // Nearly all steps are of these two types, and need not be put into words.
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

export function compareStep(
  ours: RecordedStep | undefined,
  recorded: RecordedStep | undefined,
): Difference {
  if (!isSameStep(ours, recorded)) {
    return `${describeStep(ours)} here, but ${describeStep(recorded)} in the record`;
  }
  if (recorded?.type !== 'deposit') return null;
  return differ('after the deposit the scores are', ours!.scores ?? [], recorded.scores, list);
}

export function compareStart(ours: RoundStart, recorded: RoundRecord['start']): Difference {
  return (
    differ('the next round is', roundName(ours), roundName(recorded)) ??
    differ('the sticks at the deal are', ours.sticks, recorded.sticks) ??
    differ('the scores at the deal are', ours.scores, recorded.scores, list)
  );
}

export function compareIndicators(ours: readonly Tile[], recorded: readonly Tile[]): Difference {
  return differ('the kan indicators are', ours, recorded, inOrder);
}

type Stakes = Pick<RoundStart, 'honba' | 'sticks' | 'scores'>;

function added(scores: readonly number[], deltas: readonly number[]): number[] {
  return scores.map((score, seat) => score + deltas[seat]);
}

function compareStakes(
  ours: Stakes,
  deltas: readonly number[],
  recorded: RecordedStakes,
): Difference {
  return (
    differ('the honba at the result are', ours.honba, recorded.honba) ??
    differ('the sticks at the result are', ours.sticks, recorded.sticks) ??
    differ('the scores before the result are', ours.scores, recorded.scoresBefore, list) ??
    differ('the payments are', deltas, recorded.deltas, list) ??
    differ(
      'the scores after the result are',
      added(ours.scores, deltas),
      recorded.scoresAfter,
      list,
    )
  );
}

function compareWin(
  { seat, from, liable, hand, score }: Winner,
  recorded: RecordedWin,
): Difference {
  const melded = [
    ...hand.melds.flatMap(({ tiles }) => tiles),
    ...Array<Tile>(hand.norths).fill(NORTH),
  ];
  // Only a riichi winner's ura indicators count, but some formats list them for the whole round.
  const ura = hand.riichi === 'none' ? undefined : recorded.uraIndicators;
  const yaku: NamedYaku = score.yaku.map(({ id, han }) => ({
    id: recorded.yakuNames?.[id] ?? id,
    han,
  }));
  const winner = `seat ${seat}`;
  return (
    differ(`${winner} wins from seat`, from, recorded.from) ??
    differ(`${winner} wins on`, winningTile(hand), recorded.winningTile, formatTile) ??
    differ(`${winner} wins with`, hand.tiles, recorded.tiles, sorted) ??
    differ(`${winner} has melded`, melded, recorded.melded, sorted) ??
    differ('the dora indicators are', hand.doraIndicators, recorded.doraIndicators, inOrder) ??
    differ('the ura indicators are', hand.uraIndicators, ura, inOrder) ??
    differ(`the yaku of ${winner} are`, yaku, recorded.yaku, showYaku) ??
    differ(`the han of ${winner} are`, score.han, recorded.han) ??
    differ(`the fu of ${winner} are`, score.fu, recorded.fu) ??
    differ(`${winner} scores`, score.points, recorded.points) ??
    differ(`the limit of ${winner} is`, score.limit, recorded.limit, orNone) ??
    differ(`the seat liable for ${winner} is`, liable, recorded.liable, orNone)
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
    list([...flags.keys()].filter((seat) => flags[seat]));
  const ranOut = ours.reason === 'exhaustive' || ours.reason === 'nagashi';
  let difference =
    differ<string>(
      'the round ends by',
      ours.reason,
      recorded.unknownName === undefined ? recorded.reason : quote(recorded.unknownName),
    ) ??
    differ('the winning seats are', seats(ours), seats(recorded), list) ??
    differ<readonly unknown[]>(
      'the tenpai seats are',
      ours.shown,
      ranOut ? recorded.tenpai : undefined,
      seatsWith,
    );

  ours.shown.forEach((tiles, seat) => {
    difference ??= differ(`seat ${seat} shows`, tiles, recorded.shown?.[seat], sorted);
  });
  let stakes = before;
  ours.winners.forEach((winner, index) => {
    difference ??=
      compareWin(winner, recorded.winners[index]) ??
      compareStakes(stakes, winner.deltas, recorded.winners[index]);
    stakes = { honba: stakes.honba, sticks: 0, scores: added(stakes.scores, winner.deltas) };
  });
  return difference ?? compareStakes(before, ours.deltas, recorded);
}

export function compareFinal(
  ours: Outcome,
  recorded: NonNullable<GameRecord['final']>,
): Difference {
  return (
    differ('the final scores are', ours.scores, recorded.scores, list) ??
    differ('the final ranks are', ours.ranks, recorded.ranks, list) ??
    differ('the final results are', ours.results, recorded.results, list)
  );
}
