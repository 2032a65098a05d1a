// A league of all built-in bots, as the table in docs/bots.md.
import { EfficiencyBot, playLeague } from 'bgio-riichi/bots';
import type { Rating } from '../arena/report/league';
import { percent, signed } from '../arena/report/text';
import { BUILT_IN_BOTS } from '../bots/built-in';
import { Stopwatch, playSet, timed } from './timed-games';

/** Never tune on this seed. */
const SEED = 'league';
/** A bot plays four games in each cycle. */
const CYCLES = Number(process.env.RIICHI_LEAGUE_CYCLES ?? 60);

/** Over four games among EfficiencyBots, after four in which its code has warmed up. */
async function millisecondsPerDecision(name: string): Promise<number> {
  const watch = new Stopwatch();
  const pairing = { seed: SEED, Single: BUILT_IN_BOTS[name], Others: EfficiencyBot };
  await playSet(pairing, 0);
  await playSet({ ...pairing, Single: timed(pairing.Single, watch) }, 1);
  return watch.milliseconds / watch.laps.length;
}

async function cellsOf(bot: Rating): Promise<string[]> {
  return [
    `\`${bot.name}\``,
    signed(bot.rating),
    bot.ratingCi95.map((end) => signed(end)).join(' to '),
    bot.averageRank.toFixed(2),
    percent(bot.winRate),
    percent(bot.dealInRate),
    `${(await millisecondsPerDecision(bot.name)).toPrecision(2)} ms`,
  ];
}

export async function benchLeague(): Promise<void> {
  const actors = Object.keys(BUILT_IN_BOTS);
  const games = CYCLES * actors.length;
  const { ratings, firstFaults } = await playLeague({ actors, games, seed: SEED });
  if (firstFaults.length > 0) throw new Error(`a fault in the league: ${firstFaults[0].message}`);

  console.log(`riichi league ${actors.join(' ')} -g ${games} -s ${SEED}\n`);
  console.log('| Bot | Rating | 95% interval | Rank | Wins | Deals in | CPU a decision |');
  console.log('| --- | --- | --- | --- | --- | --- | --- |');
  for (const bot of ratings) console.log(`| ${(await cellsOf(bot)).join(' | ')} |`);
}
