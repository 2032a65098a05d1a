// What `--resume` keeps of a run.
import { z } from 'zod';
import { FORMATS, type RecordFormat } from '../../../records/formats';
import { parseWith } from '../../../records/validation/parse';
import type { RunProgress, RunTotals } from '../plan';
import { createStudy } from '../tuning';
import { openResumeFile, type ResumeFile } from './resume-file';
import { experimentSchema, faultSchema, tallySchema } from './schemas';

const count = z.int().min(0);
const argument = z.union([z.string(), z.number(), z.boolean()]);

const parameterSchema = z.object({
  name: z.string(),
  values: z.union([
    z.array(argument),
    z.object({ low: z.number(), high: z.number(), step: z.number().optional() }),
  ]),
  start: argument.optional(),
});

const tuningSchema = z.object({
  games: count,
  listed: tallySchema.optional(),
  search: z
    .object({
      path: z.array(z.array(z.number().min(0).max(1))).min(1),
      pairs: count,
      pulls: z.array(z.int()),
      squares: count,
    })
    .optional(),
  faults: count,
  firstFaults: z.array(faultSchema.extend({ players: z.array(z.string()) })),
});

/** What must be the same in the totals of a plan, however far it has got. */
function describeShape({ tally, tuning }: RunTotals): string {
  const { listed, search } = tuning ?? {};
  return [tally.actors.length, !tally.orders, listed?.actors.length, search?.pulls.length].join();
}

const progressSchema: z.ZodType<RunProgress> = z
  .object({
    playedBy: z.string(),
    plan: z.object({
      experiment: experimentSchema,
      games: z.int().min(1),
      untilDecided: z.number().positive().optional(),
      parameters: z.array(parameterSchema).optional(),
      ruleFlags: z.array(z.string()),
      rankPoints: z.array(z.number()).optional(),
      out: z.string().optional(),
      format: z.array(z.enum(Object.keys(FORMATS) as RecordFormat[])).optional(),
      csv: z.string().optional(),
      report: z.string().optional(),
    }),
    tally: tallySchema,
    tuning: tuningSchema.optional(),
    elapsedSeconds: z.number().min(0),
    csvBytes: z.int().min(0),
  })
  .refine(
    (progress) => describeShape(progress) === describeShape(createStudy(progress.plan).totals),
    'its totals are for other actors',
  );

/** In version 1, every actor played every round. */
const fromVersion1 = z.looseObject({
  tally: z
    .looseObject({ rounds: count, draws: count, actors: z.array(z.looseObject({})) })
    .transform(({ actors, ...tally }) => ({
      ...tally,
      actors: actors.map((actor) => ({ ...actor, rounds: tally.rounds, draws: tally.draws })),
    })),
});

export function openProgressFile(path: string): ResumeFile<RunProgress> {
  return openResumeFile(path, {
    format: 'bgio-riichi-run',
    keptBy: 'a run',
    versions: [
      (contents) => parseWith(progressSchema, parseWith(fromVersion1, contents)),
      (contents) => parseWith(progressSchema, contents),
    ],
  });
}
