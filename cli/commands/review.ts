import { basename, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { LeakTotals } from '../../analysis/review/leaks';
import { formatSuite, type ReviewResults } from '../../arena/report/review';
import { formatCount, truncate } from '../../arena/report/text';
import { parseActorSpec } from '../../bots/host/actor-spec';
import type { Fault } from '../../bots/host/hosted-bot';
import { isModelActor, isProgramActor, needsOneThread } from '../../bots/host/node/load-actor';
import { placesEstimatorOf, type Opinion } from '../../bots/host/opinions';
import { InputError } from '../../game/errors';
import { listFiles } from '../../records/node/files';
import { checkWritableFolder, saveRecord } from '../../records/node/save';
import { ACTOR_HELP, collectValues, integerParser, threadsOption } from '../options';
import { CheckFailedError, EXIT, notify, print, printMessage, startProgress } from '../output';
import { claimFile, saveClaimedFile } from '../output-files';
import { RECORDS_HELP, addRecordOptions } from '../records';
import { GameSelection, type GameFlags, type SelectedGame } from '../review/games';
import { actorFor } from '../review/job';
import { renderGameReview, renderLeaks, reviewToJson } from '../review/render';
import { reviewInOrder, type NamedJob } from '../review/threads';
import { withInterruptSignal } from '../simulation/long-run';

interface Flags extends GameFlags {
  readonly bot: string;
  readonly scale?: ReviewResults['scale'];
  readonly top?: number;
  readonly threads: number;
  readonly report?: string;
  readonly suite?: string;
  readonly out?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** How many decisions are shown of one game, and of each category in the terminal and elsewhere. */
const DEFAULT_TOP = { game: 10, terminal: 1, files: 10 };
const MAX_GRADER_NAME = 60;

const examplesInFiles = ({ top = 0 }: Flags): number => Math.max(top, DEFAULT_TOP.files);

export function define(command: Command): void {
  const playerHelp = 'review the seats of this name; repeat it for a player with several names';
  const seatHelp =
    "seat to review, where 0 is the first dealer; optional for a single player's log";
  const scaleHelp =
    "costs in places, or the bot's own values (default: own for programs and models)";
  const topHelp = `decisions to show of one game (default: ${DEFAULT_TOP.game}), or of each category`;
  command
    .argument('<path...>', RECORDS_HELP)
    .addOption(new Option('--player <name>', playerHelp).argParser(collectValues).conflicts('seat'))
    .option('--seat <number>', seatHelp, integerParser(0, 3))
    .option('--bot <actor>', ACTOR_HELP, 'NeuralBot')
    .addOption(new Option('--scale <scale>', scaleHelp).choices(['places', 'own']))
    .option('-n, --top <number>', topHelp, integerParser(0, 100_000))
    .addOption(threadsOption())
    .option('--report <file>', 'write an HTML report')
    .option('--suite <file>', 'write the worst decisions as a suite for `riichi ask -f`')
    .option('--out <folder>', "write each record with the bot's own values, for the web client")
    .option('--force', 'replace an existing report or suite')
    .option('--json', 'print JSON');
  addRecordOptions(command).action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { report, suite, force, json, top } = flags;
  const outputs = [report, suite].flatMap((path) => (path === undefined ? [] : resolve(path)));
  if (outputs[1] && outputs[0] === outputs[1]) {
    throw new InputError('give each of --report and --suite a file of its own');
  }
  if (flags.out !== undefined && graderOf(flags) === undefined) {
    throw new InputError(
      "--out stores a bot's own values, so it needs a program, a model or --scale own",
    );
  }
  for (const path of outputs) await claimFile(path, { force });
  if (flags.out !== undefined) checkWritableFolder(flags.out);

  const selection = new GameSelection(paths, flags, outputs);
  const { results, facts } = await withInterruptSignal((signal) =>
    review(paths, selection, flags, signal),
  );
  const isOneGame = results.seats === 1;
  if (json) await print(JSON.stringify({ ...facts, ...reviewToJson(results, top ?? Infinity) }));
  else if (isOneGame) await print(renderGameReview(results, top ?? DEFAULT_TOP.game));
  else if (results.games > 0) await print(renderLeaks(results, top ?? DEFAULT_TOP.terminal));
  if (results.games > 0) await writeFiles(results, flags);
  if (facts.interrupted) printMessage(`Interrupted after ${formatCount(results.games, 'game')}.`);
  process.exitCode = facts.interrupted ? EXIT.interrupted : selection.exitCode;
}

/** The bot's name in a review on its own scale. Its arguments may be private paths, so it has none. */
function graderOf({ bot, scale }: Flags): string | undefined {
  const isEngine = isProgramActor(bot) || isModelActor(bot);
  if (scale === 'places' || (scale === undefined && !isEngine)) return undefined;
  return truncate(basename(parseActorSpec(bot).name), MAX_GRADER_NAME);
}

async function review(
  paths: readonly string[],
  selection: GameSelection,
  flags: Flags,
  signal: AbortSignal,
): Promise<{ results: ReviewResults; facts: { interrupted?: true } & Record<string, unknown> }> {
  const { bot, out: folder } = flags;
  const grader = graderOf(flags);
  const games = selection[Symbol.asyncIterator]();
  const first = (await games.next()).value as SelectedGame;
  const second = await games.next();
  async function* jobs(): AsyncGenerator<NamedJob> {
    const options = { bot, grader, wantsRecord: folder !== undefined };
    yield { ...first, ...options };
    if (!second.done) yield { ...second.value, ...options };
    for await (const game of games) yield { ...game, ...options };
  }
  const isOneGame = second.done && first.seats.length === 1;
  const actor = await actorFor(bot, first.game.rules);
  const threads = second.done || needsOneThread(actor) ? 1 : flags.threads;
  const maxExamples = isOneGame ? Infinity : examplesInFiles(flags);
  const totals = new LeakTotals<string, Opinion>(maxExamples);

  const showsProgress = process.stderr.isTTY && !second.done;
  const files = showsProgress ? paths.flatMap((path) => [...listFiles(path)]).length : 0;
  const bar = showsProgress ? await startProgress(files, 'files') : null;
  let scale: ReviewResults['scale'] | undefined;
  let [faults, firstFault]: [number, Fault?] = [0];
  try {
    for await (const [{ name }, done] of reviewInOrder(jobs(), threads, signal)) {
      bar?.update(selection.files);
      faults += done.faults.length;
      firstFault ??= done.faults[0];
      if (done.reviews.some(({ decisions }) => decisions > 0)) {
        if (done.scale !== (scale ??= done.scale)) {
          notify(`warning: skipped ${name}: the bot gave values of its own for only some games`);
          continue;
        }
      } else if (done.faults.length > 0) continue;
      totals.add(name, done.reviews);
      const stem = basename(name).replace(/(\.[a-z]\w*)+(?=#|$)/i, '');
      if (done.record) {
        notify(`Wrote ${saveRecord({ folder: folder!, format: 'riichi' }, stem, done.record)}`);
      }
    }
  } finally {
    bar?.stop();
  }

  const leaks = totals.summary();
  if (firstFault) {
    const { round, message } = firstFault;
    const text = `the bot failed at ${formatCount(faults, 'decision')}, first in ${round}: ${message}`;
    if (leaks.decisions === 0) throw new CheckFailedError(text);
    printMessage(`warning: ${text}`);
  }
  scale ??= 'places';
  if (scale === 'places' && (flags.scale === 'own' || folder !== undefined)) {
    printMessage(`warning: ${bot} gave no values of its own, so the costs are in places`);
  }
  const [seat] = first.seats;
  const player = isOneGame ? first.game.players[seat] : flags.player?.join(', ');
  const subject = isOneGame
    ? `seat ${seat}${player ? ` (${player})` : ''}`
    : (player ?? (flags.seat === undefined ? "each record's player" : `seat ${seat}`));
  const costsBy = scale === 'own' ? grader! : placesEstimatorOf(actor);
  const facts = { seat: isOneGame ? seat : flags.seat, player, faults };
  return {
    results: { ...leaks, subject, bot, costsBy, scale },
    facts: { ...facts, ...(signal.aborted && { interrupted: true }) },
  };
}

async function writeFiles(all: ReviewResults, flags: Flags): Promise<void> {
  const { report, suite } = flags;
  const categories = all.categories.map((category) => {
    return { ...category, examples: category.examples.slice(0, examplesInFiles(flags)) };
  });
  const results = { ...all, categories };
  if (report !== undefined) {
    const { renderReviewPage } = await import('../../arena/report/node/review-page');
    saveClaimedFile(resolve(report), renderReviewPage(results));
  }
  if (suite !== undefined) saveClaimedFile(resolve(suite), formatSuite(results));
  for (const path of [report, suite]) if (path !== undefined) printMessage(`Wrote ${path}`);
}
