// The format of the progress file of `stats --resume`.
import * as z from 'zod';
import { ProgressFile } from '../../arena/run/node/progress-file';
import { fromVersion1Players } from '../../arena/statistics/migrations';
import { countSchema, namedOrdersSchema, playerTallySchema } from '../../arena/statistics/schemas';
import type { RuleSettings } from '../../game/rules/resolve';
import { hashFile } from '../../records/node/save';

const ruleChanges = z.looseObject({}).transform((changes) => changes as RuleSettings);

const progressSchema = z.object({
  request: z.object({
    /** As the user typed them. */
    paths: z.array(z.string()).min(1),
    player: z.array(z.string()).optional(),
    ladder: z.string().optional(),
    luck: z.boolean().optional(),
    changes: ruleChanges.optional(),
    csv: z.string().optional(),
    report: z.string().optional(),
  }),
  /** Where to resume. The games after this point that have been counted are among `seen`. */
  bookmark: z.object({
    /** How many files to skip. */
    files: countSchema,
    /** The file after those, which shows whether files were added or removed. */
    nextFile: z.string().optional(),
    /** How many of those files were bad, and the exit code that they cause. */
    skipped: countSchema,
    exitCode: countSchema,
    /** Those of the files whose partial records had yet to be counted. */
    deferredFiles: z.array(z.string()).optional(),
    /** How many other records those files hold that `--player` does not exclude. */
    records: countSchema,
  }),
  /**
   * The games that have been read, as `SeenGames` stores them, in base64. After a migration it is
   * their number from `nextFile` on, and they must be read again.
   */
  seen: z.union([z.string(), countSchema]),
  /** The hashes of the CSV file and the report that this run has written, and so may replace. */
  outputHashes: z.array(z.string()),
  games: countSchema,
  unfinished: countSchema,
  withoutLuck: countSchema,
  players: z.array(playerTallySchema),
  /** For the ratings. Versions 1 and 2 lack them, so the counted games must be read again. */
  orders: z.array(namedOrdersSchema).length(2).optional(),
});

/** Version 1 counted games instead of identifying them, and always replaced its outputs. */
const fromVersion1: z.ZodType = z
  .looseObject({
    request: progressSchema.shape.request,
    bookmark: z.looseObject({ games: countSchema }),
  })
  .transform(({ bookmark: { games, ...bookmark }, ...progress }) => ({
    ...progress,
    bookmark: { ...bookmark, records: 0 },
    seen: games,
    outputHashes: [progress.request.csv, progress.request.report].flatMap(
      (path) => (path && hashFile(path)) || [],
    ),
  }));

export type StatsProgress = z.infer<typeof progressSchema>;
export type StatsBookmark = StatsProgress['bookmark'];
export type StatsRequest = StatsProgress['request'];

export function openStatsProgress(path: string): ProgressFile<StatsProgress> {
  return new ProgressFile(path, 'bgio-riichi-stats', 'stats', [
    fromVersion1.pipe(fromVersion1Players).pipe(progressSchema),
    progressSchema,
    progressSchema.required({ orders: true }),
  ]);
}
