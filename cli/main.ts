#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { startSpareThread } from '../arena/run/node/start-thread';
import { VERSION } from '../arena/run/node/version';
import { isModulePath } from '../bots/host/actor-spec';
import { sendConsoleToStandardError } from '../bots/host/node/console';
import { sourceLineOf } from '../bots/host/node/source-line';
import { InputError } from '../game/errors';
import { translateModes } from './mahjong-server';
import { CheckFailed, EXIT, endQuietlyOnClosedPipe, tell } from './output';

type CommandModule = { define(command: Command): void };

const COMMANDS: Record<string, [description: string, load: () => Promise<CommandModule>]> = {
  serve: [
    'host lobby games',
    () => {
      // Otherwise boardgame.io walks the whole state at every hook, to check that it is JSON.
      process.env.NODE_ENV ??= 'production';
      return import('./commands/serve');
    },
  ],
  simulate: [
    'play many games between bots and compare them',
    () => {
      if (process.argv.slice(2).some(isModulePath)) startSpareThread();
      return import('./commands/simulate');
    },
  ],
  league: ['rate any number of bots against each other', () => import('./commands/league')],
  tune: ["find good values for a bot's arguments", () => import('./commands/tune')],
  stats: ["each player's results and style in records", () => import('./commands/stats')],
  play: [
    'play one game in the terminal; -0 Manual or -0 Gui seats you',
    () => import('./commands/play'),
  ],
  calc: ["a hand's score, waits or best discards", () => import('./commands/calc')],
  verify: [
    'replay records through the rules and compare every result',
    () => import('./commands/verify'),
  ],
  replay: [
    'show a record in the terminal or, with -v, in the browser',
    () => import('./commands/replay'),
  ],
  convert: ['write a record in another format', () => import('./commands/convert')],
  mjai: ['play with one of our bots on another mjai host', () => import('./commands/mjai')],
  'check-bot': [
    'drive a bot through rare situations, and report',
    () => import('./commands/check-bot'),
  ],
  review: [
    'show where a bot disagrees with a record, costliest first',
    () => import('./commands/review'),
  ],
  dataset: ['write training arrays from records or self-play', () => import('./commands/dataset')],
  env: [
    'the training environment on standard input and output, for Python',
    () => import('./commands/env'),
  ],
  train: [
    "fit ExpertBot's estimates to records or self-play, and check them",
    () => import('./commands/train'),
  ],
  'train-luck': [
    'fit the model that measures luck to records or self-play',
    () => import('./commands/train-luck'),
  ],
  worker: ['play the games that `simulate --redis` queues', () => import('./commands/worker')],
};

/** Loads only the command that the arguments name, so that each starts quickly. */
async function runCommand(args: string[]): Promise<void> {
  const program = new Command('riichi')
    .description('Japanese riichi mahjong: lobby games, simulations, records and hands')
    .version(VERSION)
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', '\nriichi E, C and R take the command lines of penta2019/mahjong_server.')
    .exitOverride();
  const chosen = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  for (const [name, [description, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(description);
    if (name === chosen) (await load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

async function main(): Promise<void> {
  endQuietlyOnClosedPipe();
  sendConsoleToStandardError();
  // Node exits silently when nothing is left that could settle what we wait for.
  const reportStall = (): void => {
    tell("error: a bot's promise never settled");
    process.exit(EXIT.badInput);
  };
  process.once('beforeExit', reportStall);
  // `play`, `review` and the like run a user's bot on this thread.
  process.once('exit', (code) => {
    const where = sourceLineOf(new Error());
    if (!where) return;
    tell(`error: ${where}: it called process.exit(${code})`);
    process.exitCode = EXIT.badInput;
  });
  try {
    await runCommand(translateModes(process.argv.slice(2)));
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.badInput;
    } else if (error instanceof Error && error.name === InputError.name) {
      tell(`error: ${error.message}`);
      process.exitCode = EXIT.badInput;
    } else if (error instanceof CheckFailed) {
      tell(`error: ${error.message}`);
      process.exitCode = EXIT.checkFailed;
    } else throw error;
  }
  process.off('beforeExit', reportStall);
}

void main();
