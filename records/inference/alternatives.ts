// The changes of rules that are worth trying for each kind of difference, likeliest first.
import { ranksOf } from '../../game/engine/outcome';
import { DEPOSIT } from '../../game/engine/table-effects';
import { RULE_NAMES, RULE_OPTIONS, type RuleName, type Rules } from '../../game/rules/options';
import { PRESETS } from '../../game/rules/presets';
import { COPIES, redFive, type Tile } from '../../game/tiles/tile';
import { kanIndicatorsOf, type GameRecord, type RoundRecord } from '../record';

type Changes = Partial<Rules>;

const GAME_END: readonly RuleName[] = [
  'length',
  'extensionWinds',
  'dealerStop',
  'bust',
  'targetScore',
];
const SETTLEMENT: readonly RuleName[] = ['resultRounding', 'ties', 'uma', 'returnScore'];
const ROUND = RULE_NAMES.filter(
  (name) => ![...GAME_END, ...SETTLEMENT, 'seats', 'startScore', 'redFives'].includes(name),
);

/** For options that take too many values to try them all. Those of the presets are tried too. */
const COMMON_VALUES: Partial<Record<RuleName, readonly unknown[]>> = {
  length: ['east', 'east-south'],
  targetScore: [25000, 50000, 0],
  honbaPerOpponent: [500, 0],
};

function changesOf(name: RuleName): Changes[] {
  const values = [
    ...(COMMON_VALUES[name] ?? []),
    ...(RULE_OPTIONS[name].choices ?? Object.values(PRESETS).map((preset) => preset[name])),
  ];
  return [...new Set(values)].map((value) => ({ [name]: value }));
}

function combinations(groups: readonly (readonly Changes[])[]): Changes[] {
  return groups.reduce<Changes[]>(
    (all, group) => [...all, ...group.flatMap((more) => all.map((some) => ({ ...some, ...more })))],
    [{}],
  );
}

/** The fewest red fives that the rounds show, or as many as `rules` has if they could be unseen. */
function redFivesOf(rounds: readonly RoundRecord[], rules: Rules): number[] {
  const seen = rounds.map((round) => [
    ...round.hands.flat(),
    round.indicator,
    ...kanIndicatorsOf(round),
    ...round.steps.flatMap((step) => (step.type === 'draw' ? [step.tile] : [])),
    ...(round.ending?.winners.at(0)?.uraIndicators ?? []),
  ]);
  const most = (face: Tile): number =>
    Math.max(...seen.map((tiles) => tiles.filter((tile) => tile === face).length));
  return rules.redFives.map((count, suit) => {
    const [reds, plain] = [most(redFive(suit)), most(9 * suit + 4)];
    return Math.min(COPIES, Math.max(reds, Math.min(count, COPIES - plain)));
  });
}

/** One rule at a time, for a difference in a round's play or result. */
export function roundAlternatives({ rounds }: GameRecord, rules: Rules): Changes[] {
  const reds = redFivesOf(rounds, rules);
  const evenly = (count: number): number[] => [count, count, count];
  const redFives = [evenly(0), evenly(1), [1, 2, 1], evenly(Math.max(...reds)), reds];
  return [...redFives.map((counts) => ({ redFives: counts })), ...ROUND.flatMap(changesOf)];
}

/** In every combination, since a game can end or go on for several reasons at once. */
export function gameEndAlternatives({ rounds }: GameRecord): Changes[] {
  const all = combinations(GAME_END.map(changesOf));
  return all.filter(({ length }) => length !== 'one-round' || rounds.length === 1);
}

/** Any results can be put down to some uma, so only those that a club might choose count. */
function isRegular(uma: readonly number[]): boolean {
  const isFalling = uma.every((bonus, place) => place === 0 || bonus <= uma[place - 1]);
  const isInFives = uma.every((bonus) => bonus % 5 === 0);
  const isInSteps = isSymmetric(uma) && Number.isInteger(uma[1]) && uma[0] % uma[1] === 0;
  return isFalling && (isInFives || isInSteps) && uma[0] <= 1000;
}

function isSymmetric(uma: readonly number[]): boolean {
  return uma.every((bonus, place) => bonus + uma.at(-1 - place)! === 0);
}

/** Solves the final results for the uma and the score that they are measured from. */
export function settlementAlternatives(
  rules: Rules,
  scores: readonly number[],
  results: readonly number[] = [],
): Changes[] {
  const ranks = ranksOf(scores, { ...rules, ties: 'seat' });
  const byPlace = ranks.map((_, place) => ranks.indexOf(place + 1));
  const solved = [100, 1000].flatMap((unit) => {
    // What each place but the first gets beyond its points, in thousands. First takes the balance.
    const extras = byPlace.slice(1).map((seat) => {
      const points = Math.sign(scores[seat]) * Math.round(Math.abs(scores[seat]) / unit) * unit;
      return Math.round(1000 * results[seat] - points) / 1000;
    });
    const middle = rules.seats === 3 ? extras[0] : (extras[0] + extras[1]) / 2;
    return [-1000 * middle, rules.returnScore, rules.startScore].map((returnScore) => {
      const lower = extras.map((extra) => extra + returnScore / 1000);
      return { uma: [0 - lower.reduce((sum, bonus) => sum + bonus), ...lower], returnScore };
    });
  });
  // A shared place hides its uma, so the presets' are tried as well.
  const usual = Object.values(PRESETS).flatMap(({ seats, uma, returnScore }) =>
    seats === rules.seats ? [{ uma }, { uma, returnScore }] : [],
  );
  const regular = solved.filter(
    ({ uma, returnScore }) =>
      isRegular(uma) && RULE_OPTIONS.returnScore.accepts(returnScore) && returnScore % 1000 === 0,
  );
  const symmetric = regular.filter(({ uma }) => isSymmetric(uma));
  // Equal results for equal scores mean that the place was shared, whatever the uma.
  const isShared = scores.some((score, seat) =>
    scores.some((other, at) => at < seat && other === score && results[at] === results[seat]),
  );
  const all = combinations([
    changesOf('resultRounding'),
    changesOf('ties'),
    [...(symmetric.length > 0 ? symmetric : regular), ...usual],
  ]);
  return isShared ? all.map((changes) => ({ ...changes, ties: 'shared' })) : all;
}

/** The points at the table never change in sum, so any deal shows what each player began with. */
export function startingScoresOf({ rounds: [first], rules }: GameRecord): Changes {
  const { scores = [], sticks = 0 } = first?.start ?? {};
  const startScore = scores.reduce((sum, score) => sum + score, sticks * DEPOSIT) / scores.length;
  if (startScore % 1000 !== 0 || !RULE_OPTIONS.startScore.accepts(startScore)) return {};
  const hasOka = rules.returnScore > rules.startScore;
  return {
    startScore,
    targetScore: Math.max(startScore, rules.targetScore),
    returnScore: hasOka ? Math.max(startScore, rules.returnScore) : startScore,
  };
}
