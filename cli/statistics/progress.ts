// The format of the progress file of `stats --resume`.
import * as z from 'zod';
import { ProgressFile } from '../../arena/run/node/progress-file';
import { countSchema, playerTallySchema } from '../../arena/statistics/schemas';
import type { RuleSettings } from '../../game/rules/resolve';

const ruleChanges = z.looseObject({}).transform((changes) => changes as RuleSettings);

const progressSchema = z.object({
  request: z.object({
    /** As the user typed them. */
    paths: z.array(z.string()).min(1),
    player: z.array(z.string()).optional(),
    luck: z.boolean().optional(),
    changes: ruleChanges.optional(),
    csv: z.string().optional(),
    report: z.string().optional(),
  }),
  /** Where to resume. Whole files are cheap to skip, but a game has to be read to be skipped. */
  bookmark: z.object({
    /** How many files to skip. */
    files: countSchema,
    /** The file after those, which shows whether files were added or removed. */
    nextFile: z.string().optional(),
    /** How many of those files were bad, and the exit code that they cause. */
    skipped: countSchema,
    exitCode: countSchema,
    /** How many games to skip, from `nextFile` on. */
    games: countSchema,
  }),
  games: countSchema,
  unfinished: countSchema,
  withoutLuck: countSchema,
  players: z.array(playerTallySchema),
});

export type StatsProgress = z.infer<typeof progressSchema>;
export type StatsBookmark = StatsProgress['bookmark'];
export type StatsRequest = StatsProgress['request'];

export function openStatsProgress(path: string): ProgressFile<StatsProgress> {
  return new ProgressFile(path, 'bgio-riichi-stats', 'stats', [progressSchema]);
}
