// What MjaiProcess adds to a decision of a child process that does next to nothing.
import { join } from 'node:path';
import type * as Match from '../arena/match/match';
import type { Actor } from '../bots/host/actor';
import type * as Bots from '../entries/bots.node';
import type * as Game from '../entries/index';
import { median } from './compare';
import { report } from './report';

const { playMatch } = require('../dist/arena/match/match') as typeof Match;
const { MjaiProcess, Nop } = require('../dist/entries/bots.node') as typeof Bots;
const { resolveRules } = require('../dist/entries/index') as typeof Game;

const TARGET_MILLISECONDS = 0.2;
const TURNS = 7;
const GAMES_A_TURN = 5;

const PROGRAM: Actor = {
  Bot: MjaiProcess,
  options: { command: `"${process.execPath}" "${join(__dirname, 'mjai-nop.js')}"` },
};

/** This process's CPU time, without the child's, for games in which all play as Nop does. */
async function cpuMilliseconds(first: Actor): Promise<number> {
  const actors = [first, { Bot: Nop }, { Bot: Nop }, { Bot: Nop }];
  const before = process.cpuUsage();
  for (let game = 0; game < GAMES_A_TURN; game++) {
    await playMatch({ rules: resolveRules(), seed: String(game), actors, strict: true });
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export async function benchMjai(): Promise<void> {
  let decisions = 0;
  class Counter extends Nop {
    override choose(view: Game.SeatView): Game.Action {
      decisions++;
      return super.choose(view);
    }
  }
  await cpuMilliseconds({ Bot: Counter });

  const added: number[] = [];
  while (added.length < 2 * TURNS) {
    added.push((await cpuMilliseconds(PROGRAM)) - (await cpuMilliseconds({ Bot: Nop })));
  }
  // The first half warms up.
  const each = median(added.slice(TURNS)) / decisions;
  report(
    'MjaiProcess, added to a decision',
    `${each.toFixed(3)} ms of CPU time`,
    `${TARGET_MILLISECONDS} ms`,
    each < TARGET_MILLISECONDS,
  );
}
