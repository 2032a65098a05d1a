// Generates self-play games for `dataset`, `train` and `train-luck`.
import { count } from '../arena/report/text';
import { simulate } from '../arena/run/node/simulate';
import type { Transcript } from '../records/record';
import { actorsFrom, rulesFrom, seedFrom, type GameFlags } from './options';
import { tell } from './output';
import { startProgress } from './progress';

/** Plays the same games as `riichi simulate` with these flags, and passes them to `onGame` in order. */
export async function selfPlay(
  games: number,
  flags: Omit<GameFlags, 'engine'> & { readonly threads: number },
  onGame: (game: Transcript) => unknown,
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
        for (const { transcript } of played) await onGame(transcript!);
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
