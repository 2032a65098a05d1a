// Finds the main advantage of one option over another, for verdicts and hints.
import {
  PASS,
  actionInfo,
  formatAction,
  isSameChoice,
  type Action,
} from '../../game/engine/actions';
import type { SeatView } from '../../game/engine/view';
import { fillTemplate } from '../../game/errors';
import { countOf } from '../../game/tiles/counts';
import { isClosed } from '../../game/tiles/meld';
import { kindOf } from '../../game/tiles/tile';
import type { Advice } from '../expert/advice';
import { doraAmong, doraByKind } from '../features/hand-tiles';
import { isCall, isDiscard, obstacleAfter } from './facts';
import { ADVANTAGES, VERDICT } from './sentences';

/** A key of ADVANTAGES, with the two figures that its text may quote. */
export interface Advantage {
  readonly key: keyof typeof ADVANTAGES;
  readonly a?: number;
  readonly b?: number;
}

export interface Comparison {
  readonly better: Action;
  readonly worse: Action;
  readonly advantage: Advantage;
}

/** Each finder lists its advantages in order of preference, with `false` for those that fail. */
type Finder = (view: SeatView, better: Advice, worse: Advice) => (Advantage | false)[];

/** Deal-in chances are small, so those under 10% keep a decimal. */
const toPercent = (chance: number, decimals = 0): number =>
  Number((100 * chance).toFixed(chance < 0.1 ? decimals : 0));

const ifMore = (key: Advantage['key'], a: number, b: number): Advantage | false =>
  a > b && { key, a, b };
const ifLess = (key: Advantage['key'], a: number, b: number): Advantage | false =>
  a < b && { key, a, b };

const ofEnding: Finder = (_, { reason: a }, { reason: b }) => [
  a.kind === 'win' && { key: 'winsNow' },
  b.kind === 'win' && ifMore('dearer', a.points, b.points),
  a.kind === 'abort' && { key: 'redeals', b: toPercent(b.winChance) },
  b.kind === 'abort' && ifMore('likelier', toPercent(a.winChance), 0),
];

/** A deal-in chance below this is too small for the cost of that deal-in to matter. */
const MIN_RISK = 0.01;

const ofDiscardSafety: Finder = (_, { reason: a }, { reason: b }) => [
  ifLess('safer', toPercent(a.dealInChance, 1), toPercent(b.dealInChance, 1)),
  a.dealInChance >= Math.max(MIN_RISK, b.dealInChance) && { key: 'cheaperDealIn' },
];

const ofLaterSafety: Finder = ({ hand }, { action, reason }) => [
  isDiscard(action) &&
    reason.dealInChance >= MIN_RISK &&
    countOf(hand.counts, kindOf(reason.discard!)) > 1 && { key: 'twinIsSafe' },
  { key: 'saferLater' },
];

/** Wins smaller than this are too rare for their value to matter. */
const MIN_WIN_CHANCE = 0.01;

const ofWinning: Finder = (view, better, worse) => {
  const [a, b] = [better.reason, worse.reason];
  const obstacle = obstacleAfter(view, worse.action);
  const likelier = ifMore('likelier', toPercent(a.winChance), toPercent(b.winChance));
  const byChance = [
    a.shanten === b.shanten && ifMore(a.shanten === 0 ? 'waits' : 'ukeire', a.ukeire, b.ukeire),
    likelier,
  ];
  const mayWin = Math.min(a.winChance, b.winChance) >= MIN_WIN_CHANCE;
  const dearer = mayWin && ifMore('dearer', a.points, b.points);
  const isMainlyValue = dearer && a.points / b.points > a.winChance / b.winChance;
  return [
    obstacle !== null && obstacleAfter(view, better.action) === null && { key: obstacle },
    ifLess(a.shanten === 0 ? 'tenpai' : 'shanten', a.shanten, b.shanten),
    isMainlyValue && dearer,
    ...byChance,
    dearer,
  ];
};

/** What the two kinds of action mean, if no figure sets them apart. */
const ofActions: Finder = ({ table, seat }, better, worse) => {
  const [a, b] = [better, worse].map(({ action }) => actionInfo(action));
  const dora = doraByKind(table);
  return [
    a.type === 'discard' && b.type === 'riichi' && { key: 'staysFree' },
    (a.type.endsWith('Kan') || a.type === 'north') && b.type === 'discard' && { key: 'drawsAgain' },
    better.action === PASS &&
      isCall(worse.action) &&
      isClosed(table.players[seat].melds) && { key: 'staysClosed' },
    b.type.endsWith('Kan') &&
      !a.type.endsWith('Kan') &&
      table.rules.kanDora && { key: 'noNewDora' },
    better.action === PASS && isCall(worse.action) && { key: 'keepsTiles' },
    isDiscard(better.action) &&
      isDiscard(worse.action) &&
      doraAmong(a.tiles, dora) < doraAmong(b.tiles, dora) && { key: 'keepsDora' },
  ];
};

/** A smaller gain, in places, is not worth naming. */
const MIN_GAIN = 0.0005;
/** A hand that pushes has to fold later about this often. */
const FOLD_SHARE = 0.5;

/** Names the part of the score that favours `better` most: its discard, its defence or its hand. */
export function compareOptions(view: SeatView, better: Advice, worse: Advice): Comparison {
  const [a, b] = [better.reason, worse.reason];
  const safety = b.dealInCost - a.dealInCost;
  // A hand in riichi has no cost of folding only because it cannot fold.
  const canFold = a.kind !== 'riichi' && b.kind !== 'riichi';
  const defence = canFold ? (a.kind === 'fold' ? 1 : FOLD_SHARE) * (b.foldCost - a.foldCost) : 0;
  const offence = better.score - worse.score - safety - defence;
  const parts: [gain: number, ...finders: Finder[]][] = [
    [safety, ofDiscardSafety],
    [defence, ofLaterSafety],
    [Math.max(MIN_GAIN, offence), ofWinning, ofActions],
  ];
  const finders = parts
    .filter(([gain]) => gain >= MIN_GAIN)
    .sort(([first], [second]) => second - first)
    .flatMap(([, ...rest]) => rest);
  // The scores of a win and of an abortive draw do not have these parts.
  const endsRound = [a, b].some(({ kind }) => kind === 'win' || kind === 'abort');
  const found = (endsRound ? [ofEnding] : finders).flatMap((find) => find(view, better, worse));
  const isClose = Math.abs(better.score - worse.score) < MIN_GAIN;
  const advantage = found.find(Boolean) || { key: isClose ? 'equal' : 'valued' };
  return { better: better.action, worse: worse.action, advantage };
}

/** Compares the best option with the played one. Null if they are the same choice. */
export function verdictOn(
  view: SeatView,
  options: readonly Advice[],
  played: Action,
  best = options[0].action,
): Comparison | null {
  const optionOf = (wanted: Action): Advice => options.find(({ action }) => action === wanted)!;
  return isSameChoice(best, played) ? null : compareOptions(view, optionOf(best), optionOf(played));
}

/**
 * Compares the best option with the one that a player would expect instead: another type of action,
 * with the same discard if possible, or else a discard with lower shanten. Null if there is
 * none, or if the best option wins.
 */
export function compareWithAlternative(
  view: SeatView,
  options: readonly Advice[],
): Comparison | null {
  const [best] = options;
  const { type, tiles } = actionInfo(best.action);
  const otherTypes = options.filter(({ action }) => actionInfo(action).type !== type);
  const alternative =
    otherTypes.find(
      ({ action }) => isDiscard(action) && actionInfo(action).tiles[0] === tiles[0],
    ) ??
    otherTypes.at(0) ??
    options.find(({ reason }) => reason.shanten < best.reason.shanten);
  return alternative && best.reason.kind !== 'win' ? compareOptions(view, best, alternative) : null;
}

/** The comparison as one English sentence, without glossary marks. */
export function formatComparison({ better, worse, advantage }: Comparison): string {
  const name = (action: Action): string =>
    formatAction(action)
      .replace(' drawn', '')
      .replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`);
  const { key, a = 0, b = 0 } = advantage;
  const figures = { a: a.toLocaleString('en'), b: b.toLocaleString('en') };
  const text = fillTemplate(VERDICT, {
    better: name(better),
    worse: name(worse),
    advantage: fillTemplate(ADVANTAGES[key], figures),
  });
  return text[0].toUpperCase() + text.slice(1).replace(/\[(?:\w+\|)?(.+?)\]/g, '$1');
}

/** Drops the second of two options that discard equal tiles, but never the played one. */
export function distinctOptions<Option extends { readonly action: Action }>(
  options: readonly Option[],
  played?: Action,
): Option[] {
  const keptOf = ({ action }: Option): Option | undefined => {
    const twins = options.filter((other) => isSameChoice(other.action, action));
    return twins.find((twin) => twin.action === played) ?? twins[0];
  };
  return options.filter((option) => keptOf(option) === option);
}
