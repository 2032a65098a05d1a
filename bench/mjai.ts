// MjaiProcess's overhead per decision, measured with a trivial child process.
import { join } from 'node:path';
import { resolveRules, type Action, type SeatView } from 'bgio-riichi';
import { MjaiProcess, Nop } from 'bgio-riichi/bots';
import type { Actor } from '../bots/host/actor';
import { median } from './compare';
import { report } from './report';

/** The compiled module, since the public `playGame` cannot pass options to a bot. */
const { playMatch } = require('../dist/arena/match/match') as typeof import('../arena/match/match');

const TARGET_MILLISECONDS = 0.2;
const ROUNDS = 7;
const GAMES_PER_ROUND = 5;

const PROGRAM: Actor = {
  Bot: MjaiProcess,
  options: { command: `"${process.execPath}" "${join(__dirname, 'mjai-nop.js')}"` },
};

/** This process's CPU time, without the child's, for games in which all play as Nop does. */
async function cpuMilliseconds(first: Actor): Promise<number> {
  const actors = [first, { Bot: Nop }, { Bot: Nop }, { Bot: Nop }];
  const before = process.cpuUsage();
  for (let game = 0; game < GAMES_PER_ROUND; game++) {
    await playMatch({ rules: resolveRules(), seed: String(game), actors, strict: true });
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export async function benchMjai(): Promise<void> {
  let decisions = 0;
  class Counter extends Nop {
    override choose(view: SeatView): Action {
      decisions++;
      return super.choose(view);
    }
  }
  await cpuMilliseconds({ Bot: Counter });

  const added: number[] = [];
  while (added.length < 2 * ROUNDS) {
    added.push((await cpuMilliseconds(PROGRAM)) - (await cpuMilliseconds({ Bot: Nop })));
  }
  // The first half warms up.
  const each = median(added.slice(ROUNDS)) / decisions;
  report(
    'MjaiProcess, added to a decision',
    `${each.toFixed(3)} ms of CPU time`,
    `${TARGET_MILLISECONDS} ms`,
    each < TARGET_MILLISECONDS,
  );
}
