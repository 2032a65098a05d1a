#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../arena/run/node/version';
import { sendConsoleToStandardError } from '../arena/seat/node/console';
import { InputError } from '../game/errors';
import { addCalc } from './commands/calc';
import { addCheckBot } from './commands/check-bot';
import { addConvert } from './commands/convert';
import { addDataset } from './commands/dataset';
import { addMjai } from './commands/mjai';
import { addPlay } from './commands/play';
import { addReplay } from './commands/replay';
import { addReview } from './commands/review';
import { addServe } from './commands/serve';
import { addSimulate } from './commands/simulate';
import { addTrain } from './commands/train';
import { addVerify } from './commands/verify';
import { addWorker } from './commands/worker';
import { translateModes } from './mahjong-server';
import { CheckFailed, EXIT, endQuietlyOnClosedPipe, tell } from './output';

// Commands import their libraries only when they run, so that each starts quickly.
const COMMANDS = [
  addServe,
  addSimulate,
  addPlay,
  addCalc,
  addVerify,
  addReplay,
  addConvert,
  addMjai,
  addCheckBot,
  addReview,
  addDataset,
  addTrain,
  addWorker,
];

function createProgram(): Command {
  const program = new Command('riichi')
    .description('Japanese riichi mahjong: lobby games, simulations, records and hands')
    .version(VERSION)
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program.addHelpText(
    'after',
    '\nriichi E, C and R take the command lines of penta2019/mahjong_server.',
  );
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
  try {
    await createProgram().parseAsync(await translateModes(process.argv.slice(2)), { from: 'user' });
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
