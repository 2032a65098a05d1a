// MctsBot at its default budget, alone among EfficiencyBots on the same walls.
import { EfficiencyBot, MctsBot } from 'bgio-riichi/bots';
import { sumRanks } from '../arena/statistics/intervals';
import { addSample, emptyTally } from '../arena/statistics/tally';
import { quantile } from './compare';
import { report } from './report';
import { Stopwatch, playSet, timed } from './timed-games';

/** Never tune on this seed. */
const SEED = 'ladder';
const GAMES = 400;

export async function benchMcts(): Promise<void> {
  const watch = new Stopwatch();
  const pairing = { seed: SEED, Single: timed(MctsBot, watch), Others: EfficiencyBot };
  const tally = emptyTally(4);
  for (let set = 0; tally.games < GAMES; set++) addSample(tally, await playSet(pairing, set));
  const [fault] = tally.firstFaults;
  if (fault) throw new Error(`a fault in MctsBot's games: ${fault.message}`);

  const rank = sumRanks(tally).averageRank(0).mean;
  report(`MctsBot's rank, ${GAMES} games`, rank.toFixed(2), '2.5', rank <= 2.5);
  const slow = quantile(watch.laps, 0.99);
  report("MctsBot's CPU a decision", `p99 ${slow.toFixed(1)} ms`, '50 ms', slow < 50);
}
