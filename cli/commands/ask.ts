import type { Command } from 'commander';
import { distinctOptions } from '../../analysis/explanation/comparison';
import { formatReason } from '../../arena/report/review';
import { formatCount, formatInteger, toPrintable } from '../../arena/report/text';
import { askBot, type PositionAnswer } from '../../bots/host/opinions';
import { formatAction } from '../../game/engine/actions';
import { legalActions } from '../../game/engine/view';
import { InputError, catchInputError } from '../../game/errors';
import { normalizeSeed } from '../../game/random/seed';
import type { Rules } from '../../game/rules/options';
import type { ScoredOption } from '../../records/notes';
import { isAccepted, parseProblem, type Problem } from '../../records/position/suite';
import { formatPositionLine } from '../../records/position/write-line';
import { MIN_PLAYOUTS, comparePlayouts, renderPlayouts } from '../ask/playouts';
import { streamLines } from '../calc/lines';
import { ACTOR_HELP, addRuleOptions, integerParser, loadRules, type RuleFlags } from '../options';
import { CheckFailedError, EXIT, print, printMessage } from '../output';
import { actorFor } from '../review/job';
import { withActionText } from '../review/render';
import { renderOption } from '../terminal/events';
import { renderOwnTiles, renderPublicTable } from '../terminal/table';

interface Flags extends RuleFlags {
  readonly bot: string;
  readonly file?: string;
  readonly playouts?: number;
  readonly top?: number;
  readonly seed: string;
  readonly json?: boolean;
}

const DEFAULT_TOP = { shown: 5, playedOut: 3 };

export function define(command: Command): void {
  const topHelp = `options to show and to play out (default: ${DEFAULT_TOP.shown} and ${DEFAULT_TOP.playedOut})`;
  command
    .argument('[position...]', 'hand[,melds] / winds,dora / turn 7, round 2 / E: river, melds / …')
    .option('--bot <actor>', ACTOR_HELP, 'NeuralBot')
    .option(
      '-f, --file <file>',
      'run a suite of "POSITION => ACTION | ACTION" lines; - is standard input',
    )
    .option(
      '--playouts <count>',
      'check the best options by paired playouts',
      integerParser(MIN_PLAYOUTS, 100_000),
    )
    .option('-n, --top <count>', topHelp, integerParser(1, 50))
    .option('-s, --seed <seed>', 'random seed of the bot and the playouts', normalizeSeed, '0')
    .option('--json', 'print one JSON object for each position');
  addRuleOptions(command)
    .addHelpText(
      'after',
      '\nExample:\n  riichi ask "m123p456789s23m99z3 / EW,s1 / turn 7 / E: riichi"',
    )
    .action(run);
}

async function run(words: string[], flags: Flags): Promise<void> {
  if ((flags.file === undefined) === (words.length === 0)) {
    throw new InputError('give either a position or -f FILE');
  }
  const rules = await loadRules(flags);
  if (flags.file !== undefined) return runSuite(flags.file, rules, flags);
  const problem = parseProblem(words.join(' '), rules);
  if (!problem) throw new InputError('the position is empty');

  const { fault, isCorrect, json, verdict, details } = await solve(problem, flags);
  if (fault) throw new CheckFailedError(verdict);
  const { view } = problem;
  const lines = [renderPublicTable(view), '', renderOwnTiles(view), verdict, ...details];
  await print(flags.json ? JSON.stringify(json) : lines.join('\n'));
  if (isCorrect === false) process.exitCode = EXIT.checkFailed;
}

async function runSuite(file: string, rules: Rules, flags: Flags): Promise<void> {
  const totals = { positions: 0, correct: 0, missed: 0, invalid: 0 };
  let line = 0;
  for await (const text of streamLines(file)) {
    line++;
    const problem = catchInputError(() => parseProblem(text, rules));
    if (!problem) continue;
    totals.positions++;
    if (problem instanceof InputError) {
      totals.invalid++;
      printMessage(`error: ${file}:${line}: ${problem.message}`);
      if (flags.json) await print(JSON.stringify({ line, error: problem.message }));
      continue;
    }
    const { isCorrect, json, verdict, details } = await solve(problem, flags);
    if (isCorrect !== undefined) totals[isCorrect ? 'correct' : 'missed']++;
    if (flags.json) await print(JSON.stringify({ line, ...json }));
    else if (!isCorrect || flags.playouts) {
      const title = toPrintable(`${file}:${line}  ${problem.comment}`.trimEnd());
      await print(
        [title, `  ${renderOwnTiles(problem.view)}`, `  ${verdict}`, ...details, ''].join('\n'),
      );
    }
  }

  const { positions, correct, missed, invalid } = totals;
  if (positions === 0) throw new InputError(`${file}: the file has no positions`);
  const unanswered = positions - correct - missed - invalid;
  const summary = [
    `${flags.bot} solves ${formatInteger(correct)} of ${formatCount(correct + missed, 'position')}.`,
    unanswered > 0 && `No answer is given for ${formatInteger(unanswered)} more.`,
    invalid > 0 && `${formatCount(invalid, 'line')} could not be read.`,
  ];
  if (!flags.json) await print(toPrintable(summary.filter(Boolean).join(' ')));
  if (missed + invalid > 0) process.exitCode = missed > 0 ? EXIT.checkFailed : EXIT.badInput;
}

interface Solution {
  readonly fault?: string;
  /** Undefined if the position has no accepted answers, and the bot made no fault. */
  readonly isCorrect?: boolean;
  readonly json: object;
  readonly verdict: string;
  readonly details: readonly string[];
}

/** The bot's options, best first. A reason becomes the option's note. */
function optionsOf({ advice, explanation }: PositionAnswer): ScoredOption[] {
  const options = advice?.map((one) => ({ ...one, note: formatReason(one.reason) }));
  return distinctOptions(
    (options ?? explanation?.options ?? []).toSorted((a, b) => b.score - a.score),
  );
}

async function solve(problem: Problem, flags: Flags): Promise<Solution> {
  const { view, answers } = problem;
  const { bot, seed, playouts, top } = flags;
  const position = formatPositionLine(view);
  const answer = await askBot(problem, await actorFor(bot, view.table.rules), seed);
  if ('message' in answer) {
    const fault = answer.message;
    const verdict = toPrintable(`${bot} failed: ${fault}`);
    return {
      fault,
      isCorrect: false,
      json: { position, bot, fault, correct: false },
      verdict,
      details: [],
    };
  }

  const { chosen, explanation: { note } = {} } = answer;
  const options = optionsOf(answer);
  const isCorrect = answers.length > 0 ? isAccepted(answers, chosen) : undefined;
  // An accepted answer is always played out, so that the playouts can judge the suite too.
  const accepted = legalActions(view).filter((action) => isAccepted(answers, action));
  const actions = [chosen, ...accepted, ...options.map(({ action }) => action)];
  const count = top ?? DEFAULT_TOP.playedOut;
  const summaries = playouts
    ? await comparePlayouts(view, actions, { count, playouts, seed })
    : null;

  const expected = isCorrect === false ? `, not ${answers.map(formatAction).join(' or ')}` : '';
  const verdict = `${bot} chooses ${formatAction(chosen)}${expected}${note ? `: ${note}` : ''}`;
  const rows = options.slice(0, top ?? DEFAULT_TOP.shown).map(renderOption);
  return {
    isCorrect,
    verdict: toPrintable(verdict),
    details: [
      ...rows.map(toPrintable),
      ...(summaries ? ['', renderPlayouts(summaries, playouts!)] : []),
    ],
    json: {
      position,
      bot,
      action: formatAction(chosen),
      note,
      options: options.map(withActionText),
      ...(answers.length > 0 && { answers: answers.map(formatAction), correct: isCorrect }),
      playouts: summaries?.map(withActionText),
    },
  };
}
