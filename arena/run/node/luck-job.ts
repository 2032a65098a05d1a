// The other kind of work for a thread: the luck of games that were played elsewhere.
import type { GameEvent } from '../../../game/engine/events';
import type { Rules } from '../../../game/rules/options';

export interface MeasurableGame {
  readonly rules: Rules;
  readonly rounds: readonly (readonly GameEvent[])[];
}

/** A null holds the place of a game that needs no measuring. */
export type LuckJob = readonly (MeasurableGame | null)[];

/** In ranks gained. Null where it is not known. */
export type LuckBySeat = readonly number[] | null;

export async function runLuckJob(games: LuckJob): Promise<LuckBySeat[]> {
  const { luckOf } = await import('../../../analysis/luck/luck');
  return games.map((game) => {
    if (!game) return null;
    const rounds = game.rounds.map((events) => ({ wall: null, events }));
    const transcript = { rules: game.rules, rounds, players: [], outcome: null, warnings: [] };
    return luckOf(transcript)?.total ?? null;
  });
}
