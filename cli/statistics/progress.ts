// What `stats` was asked, and how far it has got: the contents of its `--resume` file.
import { z } from 'zod';
import { openResumeFile, type ResumeFile } from '../../arena/run/node/resume-file';
import { actorTallySchema } from '../../arena/run/node/schemas';
import type { RuleSettings } from '../../game/rules/resolve';
import { parseWith } from '../../records/validation/parse';

const count = z.int().min(0);

const progressSchema = z.object({
  request: z.object({
    /** As they were typed. */
    paths: z.array(z.string()).min(1),
    player: z.array(z.string()).optional(),
    luck: z.boolean().optional(),
    changes: z
      .looseObject({})
      .transform((changes) => changes as RuleSettings)
      .optional(),
    csv: z.string().optional(),
    report: z.string().optional(),
  }),
  bookmark: z.object({
    files: count,
    nextFile: z.string().optional(),
    skipped: count,
    exitCode: count,
    games: count,
  }),
  games: count,
  unfinished: count,
  withoutLuck: count,
  players: z.array(z.object({ name: z.string(), totals: actorTallySchema, startScores: z.int() })),
});

export type StatsProgress = z.infer<typeof progressSchema>;
export type StatsRequest = StatsProgress['request'];

export function openStatsProgress(path: string): ResumeFile<StatsProgress> {
  return openResumeFile(path, {
    format: 'bgio-riichi-stats',
    keptBy: 'stats',
    versions: [(contents) => parseWith(progressSchema, contents)],
  });
}
