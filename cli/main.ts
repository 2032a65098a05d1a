#!/usr/bin/env node
import { Worker } from 'node:worker_threads';
import { Command, CommanderError } from 'commander';
import { startSpareThread } from '../arena/run/node/start-thread';
import { VERSION } from '../arena/run/node/version';
import { isModulePath } from '../bots/host/actor-spec';
import { redirectConsoleToStderr } from '../bots/host/node/console';
import { findSourceLine } from '../bots/host/node/source-line';
import { setSupervisor } from '../bots/host/node/watchdog';
import { InputError, messageOf } from '../game/errors';
import { translateModes } from './mahjong-server';
import { CheckFailedError, EXIT, handleOutputErrors, printMessage } from './output';

/** Each command's description. `commands/NAME.ts` exports `define`, which adds its options. */
const COMMANDS: Readonly<Record<string, string>> = {
  serve: 'start the lobby server',
  backup: "copy the lobby server's database to a file, even while the server runs",
  restore: "replace the lobby server's database with a backup",
  simulate: 'play many games between bots and compare their results',
  league: 'rate any number of bots against each other',
  tune: "optimise a bot's arguments",
  stats: "show each player's results and playing style in records",
  play: 'play one game in the terminal; join it with -0 Manual or -0 Gui',
  calc: "calculate a hand's score, waits or best discards",
  verify: 'replay records through the engine and check every result',
  replay: 'show a record in the terminal or, with -v, in the browser',
  convert: 'convert a record to another format',
  mjai: 'connect a bot to an external mjai host',
  'check-bot': 'test a bot in rare situations',
  ask: "show a bot's choice in a position, or run a suite of positions",
  review: "find a player's costliest decisions and recurring leaks in any number of games",
  dataset: 'write a training data set from records or self-play',
  env: 'serve the training environment on standard input and output, for Python',
  train: "fit ExpertBot's models to records or self-play, and report their calibration",
  'train-luck': 'fit the luck model to records or self-play',
  worker: 'play the games queued by `simulate --redis`',
};

/** Loads only the selected command's module, to keep start-up fast. */
async function runCommand(args: string[]): Promise<void> {
  const program = new Command('riichi')
    .description('Japanese riichi mahjong: lobby games, simulations, records and hands')
    .version(VERSION)
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', '\nriichi E, C and R accept the arguments of penta2019/mahjong_server.')
    .exitOverride();
  const selected = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  // In development mode, boardgame.io checks at every hook that the whole state is serialisable.
  if (selected === 'serve') process.env.NODE_ENV ??= 'production';
  if (selected === 'simulate' && args.some(isModulePath)) startSpareThread();
  for (const [name, description] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(description);
    if (name === selected) (await import(`./commands/${name}`)).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

/** How long a bot's leftover timers and sockets may delay the exit, so that its last writes finish. */
const EXIT_GRACE_MILLISECONDS = 500;

function exitAfterOutput(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

/** Commands such as `play` and `review` run a user's bot on this thread. */
function superviseMainThread(): void {
  let watchdog: Worker | undefined;
  const hasHung = new Int32Array(new SharedArrayBuffer(4));
  const exitIfHung = (): void => void (Atomics.load(hasHung, 0) && process.exit(EXIT.badInput));
  // Once the watchdog has interrupted a bot, the event loop may empty before its message arrives.
  process.once('beforeExit', exitIfHung);
  setSupervisor({
    watchesCalls: true,
    report(activity) {
      watchdog ??= new Worker(require.resolve('./watchdog-thread'), { workerData: hasHung }).on(
        'message',
        exitIfHung,
      );
      watchdog.unref();
      watchdog.postMessage(activity);
    },
  });
  process.once('exit', (code) => {
    const where = findSourceLine(new Error());
    if (!where) return;
    printMessage(`error: ${where}: it called process.exit(${code})`);
    process.exitCode = EXIT.badInput;
  });
}

async function main(): Promise<void> {
  handleOutputErrors();
  redirectConsoleToStderr();
  superviseMainThread();
  // If the event loop empties while a promise is pending, Node exits without any message.
  const reportStall = (): void => {
    printMessage("error: a bot's promise never settled");
    process.exit(EXIT.badInput);
  };
  process.once('beforeExit', reportStall);
  try {
    await runCommand(translateModes(process.argv.slice(2)));
  } catch (error) {
    const isInputError = (error as Error | null)?.name === InputError.name;
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.badInput;
    } else if (isInputError || error instanceof CheckFailedError) {
      printMessage(`error: ${messageOf(error)}`);
      process.exitCode = isInputError ? EXIT.badInput : EXIT.checkFailed;
    } else throw error;
  }
  process.off('beforeExit', reportStall);
  setTimeout(exitAfterOutput, EXIT_GRACE_MILLISECONDS).unref();
}

void main();
