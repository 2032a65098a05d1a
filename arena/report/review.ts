// A review's results in words, for the terminal and the HTML report, and as a suite of positions.
import type { Reason, ReasonKind } from '../../analysis/expert/advice';
import { formatComparison } from '../../analysis/explanation/comparison';
import type { CategoryTotal, Example, Leaks } from '../../analysis/review/leaks';
import {
  acceptedAnswers,
  comparisonOf,
  isClear,
  type Category,
  type Mistake,
} from '../../analysis/review/mistakes';
import type { Opinion } from '../../bots/host/opinions';
import { formatAction } from '../../game/engine/actions';
import { roundName } from '../../game/engine/state';
import { formatProblem } from '../../records/position/suite';
import { turnOf } from '../../records/position/write-line';
import type { Conclusion, Metric } from './metrics';
import { formatCount, formatInteger, formatPercent } from './text';

/** The source of an example is the name of its file. */
export type ReviewExample = Example<string, Opinion>;

export interface ReviewResults extends Leaks<string, Opinion> {
  /** Who was reviewed, in words. */
  readonly subject: string;
  readonly bot: string;
  /** The bot whose values the costs are. */
  readonly costsBy: string;
  readonly scale: 'places' | 'own';
}

export const CATEGORY_LABELS: Readonly<Record<Category, string>> = {
  efficiency: 'Efficiency',
  pushFold: 'Push or fold',
  safeTile: 'Choice of safe tile',
  riichi: 'Riichi or dama',
  call: 'Calls',
  kan: 'Kans',
  other: 'Other',
};

const REASON_LABELS: Readonly<Record<ReasonKind, string>> = {
  win: 'win',
  build: 'play on',
  tenpai: 'wait',
  riichi: 'riichi',
  push: 'push',
  fold: 'fold',
  call: 'call',
  lateTenpai: 'tenpai for the draw',
  pass: 'pass',
  kan: 'kan',
  north: 'set North aside',
  abort: 'abort the round',
};

export function formatReason(reason: Reason): string {
  const { kind, shanten, ukeire, winChance, points, dealInChance } = reason;
  if (kind === 'win') return `win ${formatInteger(points)}`;
  const facts = [shanten === 0 ? 'tenpai' : `${shanten}-shanten`, formatCount(ukeire, 'tile')];
  if (kind !== 'fold' && winChance >= 0.005) {
    facts.push(`wins ${(100 * winChance).toFixed(0)}% for ${formatInteger(points)}`);
  }
  if (kind === 'fold' || dealInChance >= 0.0005) {
    facts.push(`deals in ${formatPercent(dealInChance)}`);
  }
  return `${REASON_LABELS[kind]}: ${facts.join(', ')}`;
}

export const formatMoment = ({ view }: Pick<Opinion, 'view'>): string =>
  `${roundName(view.table)}, turn ${turnOf(view)}`;

/** One sentence that compares the bot's choice with the played move, or nothing. */
export function formatVerdict(mistake: Mistake): string {
  const comparison = comparisonOf(mistake);
  return comparison ? formatComparison(comparison) : '';
}

/** Says at which other turns the decision was repeated, or is empty. */
export function formatRepeats({ repeats }: ReviewExample): string {
  const turns = [...new Set(repeats.map(({ view }) => turnOf(view)))].sort((a, b) => a - b);
  if (turns.length === 0) return '';
  return `The same decision at ${turns.length > 1 ? 'turns' : 'turn'} ${turns.join(', ')} is not charged again.`;
}

export function formatCost({ scale, costsBy }: ReviewResults, cost: number): string {
  const unit = scale === 'places' ? `places by ${costsBy}'s estimate` : `on ${costsBy}'s own scale`;
  return `${cost.toFixed(2)} ${unit}`;
}

export function categoryMetrics(results: ReviewResults): Metric<CategoryTotal<string, Opinion>>[] {
  const { seats, categories } = results;
  const hasShares = results.cost > 0 && categories.every(({ cost }) => cost >= 0);
  return [
    ['Category', ({ name }) => CATEGORY_LABELS[name]],
    ['Decisions', ({ decisions }) => formatInteger(decisions)],
    ['Cost', ({ cost }) => cost.toFixed(2)],
    ['Per game', ({ cost }) => (cost / seats).toFixed(3)],
    ['Share', ({ cost }) => formatPercent(hasShares ? cost / results.cost : null)],
  ];
}

export function formatAgreement({ bot, subject, agreed, decisions, games }: ReviewResults): string {
  const share = `${formatInteger(agreed)} of ${formatCount(decisions, 'decision')}`;
  return `${bot} agrees with ${subject} in ${share}${games > 1 ? `, over ${formatCount(games, 'game')}` : ''}.`;
}

/** The largest leak and the trend. */
export function reviewConclusions({ categories, seats, change }: ReviewResults): Conclusion[] {
  const [{ name, cost }] = categories;
  const leak = `The largest leak is ${CATEGORY_LABELS[name].toLowerCase()}, at ${(cost / seats).toFixed(3)} a game.`;
  const conclusions = cost > 0 ? [{ text: leak, isSignificant: true }] : [];
  if (!change) return conclusions;
  const { before, after, isSignificant } = change;
  const halves = `from ${before.toFixed(3)} in the earlier games to ${after.toFixed(3)} in the later ones`;
  const text = isSignificant
    ? `The cost per game ${after < before ? 'fell' : 'rose'} ${halves}.`
    : `The cost per game went ${halves}, which could be chance.`;
  return [...conclusions, { text, isSignificant }];
}

/** The clear mistakes among the examples, as a file for `riichi ask -f`. */
export function formatSuite(results: ReviewResults): string {
  const sections = results.categories.flatMap(({ name, examples }) => {
    const problems = examples.filter(isClear).map((example) => {
      const { view, source, played, cost } = example;
      const comment = `${source} ${formatMoment(example)}: ${formatAction(played)} cost ${cost.toFixed(3)}`;
      return formatProblem(view, acceptedAnswers(example), comment);
    });
    return problems.length > 0 ? ['', `# ${CATEGORY_LABELS[name]}`, ...problems] : [];
  });
  const title = `# The worst decisions of ${results.subject}, with the answers of ${results.bot}`;
  return [title.replace(/\p{Cc}/gu, ' '), ...sections, ''].join('\n');
}
