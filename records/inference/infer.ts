// Finds the rules nearest to a reader's guess under which a record agrees. Each difference in turn
// gets the fewest changes that remove it, and they are kept if the whole game is better for them.
import { finalOutcome } from '../../game/engine/outcome';
import type { Rules } from '../../game/rules/options';
import { attempt, playRound, type Attempt, type Finding } from '../attempt';
import type { GameRecord } from '../record';
import {
  gameEndAlternatives,
  roundAlternatives,
  settlementAlternatives,
  startingScoresOf,
} from './alternatives';
import { allRulesBut, allows, realChanges, type OpenRules } from './open-rules';

type Changes = Partial<Rules>;

/** These bound the time that a record which fits no rules can take. */
const MAX_CHANGES_IN_ROUND = 3;
const MAX_TRIES = 400;
const MAX_UNEXPLAINED_OF_A_STAGE = 3;

/** Those that are allowed and change something, each once, the smallest first. */
function usable(alternatives: readonly Changes[], rules: Rules, open: OpenRules): Changes[] {
  const real = alternatives.map((changes) => realChanges(rules, changes));
  const size = (changes: Changes): number => Object.keys(changes).length;
  return [...new Map(real.map((changes) => [JSON.stringify(changes), changes])).values()]
    .filter((changes) => size(changes) > 0 && allows(open, changes))
    .sort((a, b) => size(a) - size(b));
}

/** A change that alters the difference without removing it may be one of several that it takes. */
function* roundExplanations(
  record: GameRecord,
  { rules, starts }: Attempt,
  { index, stage, message }: Finding,
  open: OpenRules,
): Generator<Changes> {
  const singles = usable(roundAlternatives(record, rules), rules, open);
  const seen = new Set([message]);
  const partial: Changes[] = [{}];
  let tries = 0;
  for (const earlier of partial) {
    for (const single of singles) {
      if (Object.keys(single)[0] in earlier) continue;
      if (tries++ > MAX_TRIES) return;
      const changes = { ...earlier, ...single };
      const { finding } = playRound(record, index, starts[index], { ...rules, ...changes });
      if (!finding || (stage === 'play' && finding.stage !== 'play')) yield changes;
      else if (!seen.has(finding.message) && Object.keys(changes).length < MAX_CHANGES_IN_ROUND) {
        seen.add(finding.message);
        partial.push(changes);
      }
    }
  }
}

const isAt = (a: Finding, b: Finding): boolean => a.index === b.index && a.stage === b.stage;
const isInRound = ({ stage }: Finding): boolean => stage === 'play' || stage === 'result';

/** The changes that remove one difference, whatever they do to the rest of the game. */
function* explanations(
  record: GameRecord,
  current: Attempt,
  target: Finding,
  open: OpenRules,
): Generator<Changes> {
  if (isInRound(target)) return yield* roundExplanations(record, current, target, open);
  const { rules, rounds } = current;
  const alternatives =
    target.stage === 'final'
      ? settlementAlternatives(
          rules,
          finalOutcome(rounds.at(-1)!.table).scores,
          record.final?.results,
        )
      : [
          startingScoresOf({ ...record, rules }),
          ...(target.stage === 'end' ? gameEndAlternatives(record) : []),
        ];
  for (const changes of usable(alternatives, rules, open)) {
    const { findings } = attempt(record, { ...rules, ...changes }, rounds);
    if (!findings.some((finding) => isAt(finding, target))) yield changes;
  }
}

/** Illegal play hides the rest of a game, and a wrong ending hides its results, so they cost more. */
function costOf({ findings }: Attempt, { rounds }: GameRecord): number {
  const cost = ({ stage, index }: Finding): number =>
    stage === 'play' ? 5 * (rounds.length - index) + 1 : stage === 'final' ? 1 : 2;
  return findings.reduce((sum, finding) => sum + cost(finding), 0);
}

function improved(record: GameRecord, current: Attempt, target: Finding): Attempt {
  let best = current;
  for (const changes of explanations(record, current, target, record.openRules!)) {
    const rules = { ...current.rules, ...changes };
    const next = attempt(record, rules, isInRound(target) ? [] : current.rounds);
    if (costOf(next, record) < costOf(best, record)) best = next;
    if (best.findings.length === 0) break;
  }
  // The rounds that were not played again still hold the earlier rules.
  return best === current || isInRound(target) ? best : attempt(record, best.rules);
}

/** The attempt under the rules that fit best. Stated rules are never changed. */
export function bestAttempt(record: GameRecord): Attempt {
  const { rules, openRules, otherRules = [] } = record;
  if (otherRules.length > 0) {
    const attempts = [rules, ...otherRules].map((each) => attempt(record, each));
    const fitting = attempts.find(({ findings }) => findings.length === 0);
    if (fitting) return fitting;
  }
  if (!openRules) return attempt(record, rules);
  const shown = Object.entries(openRules.startScore ? startingScoresOf(record) : {});
  const allowed = shown.filter(([name, value]) => allows(openRules, { [name]: value }));
  let best = attempt(record, { ...rules, ...Object.fromEntries(allowed) });

  const unexplained: Finding[] = [];
  for (;;) {
    const target = best.findings.find(
      (finding) =>
        !unexplained.some((other) => isAt(finding, other)) &&
        unexplained.filter(({ stage }) => stage === finding.stage).length <
          MAX_UNEXPLAINED_OF_A_STAGE,
    );
    if (!target) return best;
    const next = improved(record, best, target);
    if (next === best) unexplained.push(target);
    best = next;
  }
}

/** The smallest change, to a stated rule or any other, that would remove a difference. */
export function explanationOf(
  record: GameRecord,
  best: Attempt,
  finding: Finding,
): Changes | undefined {
  const [first] = explanations(record, best, finding, allRulesBut());
  return first;
}
