// Games for the commands that learn from them.
import { count } from '../arena/report/text';
import { simulate } from '../arena/run/node/simulate';
import type { Transcript } from '../records/record';
import { actorsFrom, rulesFrom, seedFrom, type GameFlags } from './options';
import { tell } from './output';
import { startProgress } from './progress';

/** Gives `learn` the games that `riichi simulate` plays for the same flags, in their order. */
export async function selfPlay(
  games: number,
  flags: Omit<GameFlags, 'engine'> & { readonly threads: number },
  learn: (game: Transcript) => unknown,
): Promise<{ seed: string; faults: number }> {
  const rules = await rulesFrom(flags);
  const actors = actorsFrom(flags, rules);
  const seed = seedFrom(flags);
  const progress = await startProgress(games, 'games');
  const tally = await simulate(
    { rules, seed, actors, duplicate: false, engine: 'direct' },
    {
      games,
      threads: flags.threads,
      keepsTranscripts: true,
      async onGames(played) {
        for (const { transcript } of played) await learn(transcript!);
      },
      onProgress: (done) => progress.update(done.tally.games),
    },
  ).finally(() => progress.stop());

  const faults = tally.actors.reduce((sum, actor) => sum + actor.faults, 0);
  if (faults > 0) {
    const first = tally.firstFaults[0].message;
    tell(
      `warning: ${count(faults, 'fault')}, each stored as the default action; the first: ${first}`,
    );
  }
  return { seed, faults };
}
