// The progress files of `--resume`.
import { readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { InputError, messageOf, quote } from '../../../game/errors';
import { hasField } from '../../../records/json';
import { withFileName } from '../../../records/node/file-errors';
import { checkWritable, saveFile } from '../../../records/node/save';
import { parseWith } from '../../../records/validation';
import type { RunProgress, RunTotals } from '../plan';
import { createStudy } from '../tuning';
import { countSchema, experimentSchema, faultSchema, formatsSchema, tallySchema } from './schemas';

interface ProgressFormat<Progress> {
  readonly format: string;
  /** What writes this format, for error messages. */
  readonly writtenBy: string;
  /** A parser for each version, from 1. The last version is the one that is written. */
  readonly versions: readonly ((contents: unknown) => Progress)[];
}

/** A large league's totals, or those of many players, far exceed the size limit of a record. */
const MAX_BYTES = 500 * 2 ** 20;
const SAVE_MILLISECONDS = 1000;

export class ProgressFile<Progress extends object> {
  /** The contents when the file was opened, or undefined if it was missing or empty. */
  readonly saved?: Progress;
  private savedAt = -Infinity;

  /** Throws if the file has another format, so that it is never overwritten. */
  constructor(
    private readonly path: string,
    private readonly kind: ProgressFormat<Progress>,
  ) {
    this.saved = withFileName(path, () => this.read());
    checkWritable(path);
  }

  /** Whether it is time for the next periodic save. */
  get isSaveDue(): boolean {
    return performance.now() - this.savedAt >= SAVE_MILLISECONDS;
  }

  /** Replaces the file atomically, so that a killed run leaves a complete one. */
  save(progress: Progress): void {
    const { format, versions } = this.kind;
    const text = JSON.stringify({ format, version: versions.length, ...progress });
    saveFile(this.path, `${text}\n`, { replace: true });
    this.savedAt = performance.now();
  }

  private read(): Progress | undefined {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (!stats || (stats.isFile() && stats.size === 0)) return undefined;
    const contents = stats.isFile() && stats.size <= MAX_BYTES ? readJson(this.path) : null;
    if (!hasField(contents, 'format') || contents.format !== this.kind.format) {
      throw new InputError(`this is not the progress of ${this.kind.writtenBy}`);
    }
    const { version } = contents as { version?: unknown };
    const parse = this.kind.versions.find((_, index) => version === index + 1);
    if (parse) return parse(contents);
    throw new InputError(`it has format version ${quote(version)}, which needs a newer release`);
  }
}

function readJson(path: string): unknown {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not JSON: ${messageOf(error)}`);
  }
}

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
  games: countSchema,
  listed: tallySchema.optional(),
  search: z
    .object({
      path: z.array(z.array(z.number().min(0).max(1))).min(1),
      pairs: countSchema,
      pulls: z.array(z.int()),
      squares: countSchema,
    })
    .optional(),
  faults: countSchema,
  firstFaults: z.array(faultSchema.extend({ players: z.array(z.string()) })),
});

/** Summarises the dimensions of the totals, which depend on the plan but not on its progress. */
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
      format: formatsSchema.optional(),
      csv: z.string().optional(),
      report: z.string().optional(),
    }),
    tally: tallySchema,
    tuning: tuningSchema.optional(),
    elapsedSeconds: z.number().min(0),
    csvBytes: countSchema,
  })
  .refine(
    (progress) => describeShape(progress) === describeShape(createStudy(progress.plan).totals),
    'its totals are for other actors',
  );

/** Version 1 has no round counts by actor, since every actor played every round. */
const fromVersion1 = z.looseObject({
  tally: z
    .looseObject({ rounds: countSchema, draws: countSchema, actors: z.array(z.looseObject({})) })
    .transform(({ actors, ...tally }) => ({
      ...tally,
      actors: actors.map((actor) => ({ ...actor, rounds: tally.rounds, draws: tally.draws })),
    })),
});

/** The progress of `simulate`, `league` or `tune`. */
export function openRunProgress(path: string): ProgressFile<RunProgress> {
  return new ProgressFile(path, {
    format: 'bgio-riichi-run',
    writtenBy: 'a run',
    versions: [
      (contents) => parseWith(progressSchema, parseWith(fromVersion1, contents)),
      (contents) => parseWith(progressSchema, contents),
    ],
  });
}
