import type { GameEvent } from '../../../game/engine/events';
import { keyFromSeed } from '../../../game/random/seed';
import type { Transcript } from '../../../game/records/record';
import { transcribe } from '../../../game/records/transcript';
import type { Fault } from '../../match/game-loop';
import { playMatch } from '../../match/match';
import type { Experiment } from '../plan';
import { fixtureOf } from '../schedule';
import { loadActors } from './job';

/** The games that `riichi simulate` plays for the same experiment. */
export async function* selfPlay(
  experiment: Experiment,
  games: number,
): AsyncGenerator<{ game: Transcript; faults: readonly Fault[] }> {
  const { rules, duplicate } = experiment;
  const loaded = await loadActors(experiment);
  const key = keyFromSeed(experiment.seed);
  for (let index = 0; index < games; index++) {
    const { seed, seating } = fixtureOf(key, index, rules.seats, duplicate);
    const events: GameEvent[] = [];
    const actors = seating.map((actor) => loaded[actor]);
    const { faults } = await playMatch({
      rules,
      seed,
      actors,
      listener: (event) => events.push(event),
    });
    yield { game: transcribe({ rules, seed, events, players: [] }), faults };
  }
}
