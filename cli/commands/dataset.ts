import type { Command } from 'commander';
import { count } from '../../arena/report/text';
import { DatasetWriter } from '../../arena/training/node/dataset';
import { loadObserver } from '../../arena/training/node/load-observer';
import { TensorObserver } from '../../arena/training/tensor-observer';
import { InputError } from '../../game/errors';
import {
  addRuleOptions,
  ruleChangesFrom,
  threadsOption,
  wholeNumber,
  type GameFlags,
} from '../options';
import { print } from '../output';
import { UsableGames } from '../records';
import { selfPlay } from '../self-play';

interface Flags extends GameFlags {
  readonly out: string;
  readonly games?: number;
  readonly threads: number;
  readonly shardSize: number;
  readonly observer?: string;
  readonly json?: boolean;
}

const SELF_PLAY_FLAGS = ['games', 'seed', '0', '1', '2', '3', 'defaultActor'];

export function define(command: Command): void {
  command
    .argument('[path...]', 'records in any format, or folders to search')
    .requiredOption('--out <folder>', 'where the .npz shards go')
    .option('--shard-size <rows>', 'decisions in a shard', wholeNumber(1, 1e6), 8192)
    .option('--observer <file>', 'a .ts or .js module (default: TensorObserver)')
    .option('-g, --games <count>', 'play this many games instead of reading', wholeNumber(1, 1e9));
  for (const player of [0, 1, 2, 3]) command.option(`-${player} <actor>`, 'as in simulate');
  command
    .option('--default-actor <actor>', 'as in simulate', 'EfficiencyBot')
    .option('-s, --seed <seed>', 'as in simulate')
    .addOption(threadsOption());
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
  const observer = flags.observer ? await loadObserver(flags.observer) : new TensorObserver();
  const writer = new DatasetWriter(flags.out, observer, flags.shardSize);
  const findings = flags.games
    ? await selfPlay(flags.games, flags, (game) => writer.add(game))
    : await addRecords(writer, paths, flags);
  writer.flush();

  const { games, rows, shards } = writer;
  await print(
    flags.json
      ? JSON.stringify({ games, rows, shards, observationShape: observer.shape, ...findings })
      : `${count(rows, 'decision')} of ${count(games, 'game')} in ${count(shards, 'shard')} in ${flags.out}.`,
  );
}

async function addRecords(
  writer: DatasetWriter,
  paths: string[],
  flags: Flags,
): Promise<{ skipped: number }> {
  const changes = await ruleChangesFrom(flags);
  const games = new UsableGames(paths, { changes, ignores: (file) => writer.hasWritten(file) });
  for (const { game } of games) writer.add(game);
  const { skipped } = games;
  if (writer.games + skipped === 0) throw new InputError(`no files found in ${paths.join(', ')}`);
  process.exitCode = games.exitCode;
  return { skipped };
}
