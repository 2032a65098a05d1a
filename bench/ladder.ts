// Each built-in bot alone among EfficiencyBots, on the same walls.
import { EfficiencyBot } from 'bgio-riichi/bots';
import { percent } from '../arena/report/text';
import { actorStatistics, type ActorStatistics } from '../arena/statistics/statistics';
import { addSample, emptyTally } from '../arena/statistics/tally';
import { BUILT_IN_BOTS } from '../bots/built-in';
import type { Rules } from '../game/rules/options';
import { PRESETS } from '../game/rules/presets';
import { quantile } from './compare';
import { report } from './report';
import { Stopwatch, playSet, timed } from './timed-games';

/** Never tune on this seed. */
const SEED = 'ladder';
const GAMES = 400;

interface Rung {
  readonly statistics: ActorStatistics;
  readonly watch: Stopwatch;
}

async function playRung(name: string, rules: Rules): Promise<Rung> {
  const watch = new Stopwatch();
  const Single = timed(BUILT_IN_BOTS[name], watch);
  const pairing = { seed: SEED, Single, Others: EfficiencyBot, rules };
  const tally = emptyTally(rules.seats);
  for (let set = 0; tally.games < GAMES; set++) addSample(tally, await playSet(pairing, set));

  const [fault] = tally.firstFaults;
  if (fault) throw new Error(`a fault in ${name}'s games: ${fault.message}`);
  return { statistics: actorStatistics(tally, [name], rules)[0], watch };
}

/** A row of the table in docs/bots.md. */
async function ladderRow(name: string, rules: Rules = PRESETS.tenhou): Promise<string> {
  const { statistics, watch } = await playRung(name, rules);
  const { averageRank, averageRankCi95, winRate, dealInRate } = statistics;
  const cells = [
    `\`${name}\``,
    averageRank.toFixed(2),
    averageRankCi95.map((end) => end.toFixed(2)).join('–'),
    percent(winRate),
    percent(dealInRate),
    `${(watch.milliseconds / watch.laps.length).toPrecision(2)} ms`,
  ];
  return `| ${cells.join(' | ')} |`;
}

export async function benchLadder(): Promise<void> {
  console.log('| Bot | Rank | 95% interval | Wins | Deals in | CPU a decision |');
  for (const name of Object.keys(BUILT_IN_BOTS).reverse()) console.log(await ladderRow(name));
  console.log(`Three players:\n${await ladderRow('ExpertBot', PRESETS['tenhou-sanma'])}`);
}

/** MctsBot's rung alone, at its default budget, against its targets. */
export async function benchMcts(): Promise<void> {
  const { statistics, watch } = await playRung('MctsBot', PRESETS.tenhou);
  const rank = statistics.averageRank;
  report(`MctsBot's rank, ${GAMES} games`, rank.toFixed(2), '2.5', rank <= 2.5);
  const slow = quantile(watch.laps, 0.99);
  report("MctsBot's CPU a decision", `p99 ${slow.toFixed(1)} ms`, '50 ms', slow < 50);
}
