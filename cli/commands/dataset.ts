import type { Command } from 'commander';
import { count } from '../../arena/report/text';
import type { DatasetWriter } from '../../arena/training/node/dataset';
import { InputError } from '../../game/errors';
import {
  actorsFrom,
  addRuleOptions,
  ruleChangesFrom,
  rulesFrom,
  seedFrom,
  wholeNumber,
  type GameFlags,
} from '../options';
import { print, tell } from '../output';
import { startProgress } from '../progress';

interface Flags extends GameFlags {
  readonly out: string;
  readonly games?: number;
  readonly shardSize: number;
  readonly observer?: string;
  readonly json?: boolean;
}

/** What only one kind of source has to report. */
type Findings = { skipped: number } | { seed: string; faults: number };

const SELF_PLAY_FLAGS = ['games', 'seed', '0', '1', '2', '3', 'defaultActor'];

export function addDataset(program: Command): void {
  const command = program
    .command('dataset')
    .description('write training arrays from records or self-play')
    .argument('[path...]', 'records in any format, or folders to search')
    .requiredOption('--out <folder>', 'where the .npz shards go')
    .option('--shard-size <rows>', 'decisions in a shard', wholeNumber(1, 1e6), 8192)
    .option('--observer <file>', 'a .ts or .js module (default: TensorObserver)')
    .option('-g, --games <count>', 'play this many games instead of reading', wholeNumber(1, 1e9));
  for (const player of [0, 1, 2, 3]) command.option(`-${player} <actor>`, 'as in simulate');
  command
    .option('--default-actor <actor>', 'as in simulate', 'EfficiencyBot')
    .option('-s, --seed <seed>', 'as in simulate');
  addRuleOptions(command, "each record's own, or tenhou")
    .option('--json', 'print JSON')
    .action(run);
}

async function run(paths: string[], flags: Flags, command: Command): Promise<void> {
  if (paths.length === 0 && !flags.games) {
    throw new InputError('name some records, or ask for self-play with -g GAMES');
  }
  if (
    paths.length > 0 &&
    SELF_PLAY_FLAGS.some((name) => command.getOptionValueSource(name) === 'cli')
  ) {
    throw new InputError('-g, -s and the players are for self-play, and do not go with records');
  }
  const { DatasetWriter } = await import('../../arena/training/node/dataset');
  const { loadObserver } = await import('../../arena/training/node/load-observer');
  const { TensorObserver } = await import('../../arena/training/tensor-observer');
  const observer = flags.observer ? await loadObserver(flags.observer) : new TensorObserver();
  const writer = new DatasetWriter(flags.out, observer, flags.shardSize);
  const findings = flags.games
    ? await addSelfPlay(writer, flags.games, flags)
    : await addRecords(writer, paths, flags);
  writer.flush();

  const { games, rows, shards } = writer;
  await print(
    flags.json
      ? JSON.stringify({ games, rows, shards, observationShape: observer.shape, ...findings })
      : `${count(rows, 'decision')} of ${count(games, 'game')} in ${count(shards, 'shard')} in ${flags.out}.`,
  );
}

async function addSelfPlay(writer: DatasetWriter, games: number, flags: Flags): Promise<Findings> {
  const { selfPlay } = await import('../../arena/run/node/self-play');
  const rules = await rulesFrom(flags);
  const actors = actorsFrom(flags, rules);
  const seed = await seedFrom(flags);
  const progress = await startProgress(games, 'games');
  const experiment = { rules, seed, actors, duplicate: false, engine: 'direct' } as const;
  let [faults, firstFault] = [0, ''];
  try {
    for await (const played of selfPlay(experiment, games)) {
      writer.add(played.game);
      faults += played.faults.length;
      firstFault ||= played.faults[0]?.message ?? '';
      progress.update(writer.games);
    }
  } finally {
    progress.stop();
  }
  if (faults > 0) {
    tell(
      `warning: ${count(faults, 'fault')}, each stored as the default action; the first: ${firstFault}`,
    );
  }
  return { seed, faults };
}

async function addRecords(writer: DatasetWriter, paths: string[], flags: Flags): Promise<Findings> {
  const { UsableGames } = await import('../records');
  const changes = await ruleChangesFrom(flags);
  const games = new UsableGames(paths, { changes, ignores: (file) => writer.hasWritten(file) });
  for (const { game } of games) writer.add(game);
  const { skipped } = games;
  if (writer.games + skipped === 0) throw new InputError(`no files found in ${paths.join(', ')}`);
  process.exitCode = games.exitCode;
  return { skipped };
}
