import type { Checkpoint } from '../../../bots/evaluation/checkpoint';
import { ExpertBot } from '../../../bots/expert/expert-bot';
import type { GameEvent } from '../../../game/engine/events';
import { bySeat } from '../../../game/engine/state';
import { keyFromSeed } from '../../../game/random/seed';
import type { Transcript } from '../../../game/records/record';
import { transcribe } from '../../../game/records/transcript';
import type { Rules } from '../../../game/rules/options';
import { playMatch } from '../../match/match';
import { fixtureOf } from '../../run/schedule';

/** The game that `riichi simulate` plays at this index for this seed, with ExpertBot in every seat. */
export async function selfPlay(
  checkpoint: Checkpoint,
  rules: Rules,
  runSeed: string,
  index: number,
): Promise<Transcript> {
  const { seed } = fixtureOf(keyFromSeed(runSeed), index, rules.seats, false);
  const events: GameEvent[] = [];
  const actors = bySeat(rules, () => ({ Bot: ExpertBot, options: { checkpoint } }));
  await playMatch({ rules, seed, actors, listener: (event) => events.push(event) });
  return transcribe({ rules, players: bySeat(rules, () => 'ExpertBot'), events });
}
