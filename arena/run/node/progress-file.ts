// The file of `simulate --resume`.
import { statSync } from 'node:fs';
import { z } from 'zod';
import { InputError, quote } from '../../../game/errors';
import { decodeJson } from '../../../game/records/decode';
import { FORMATS, type RecordFormat } from '../../../game/records/formats';
import { hasField } from '../../../game/records/json';
import { namingFile } from '../../../game/records/node/file-errors';
import { readBytes } from '../../../game/records/node/files';
import { checkWritable, saveFile } from '../../../game/records/node/save';
import { parseWith } from '../../../game/validate';
import type { Progress } from '../plan';
import { experimentSchema, tallySchema } from './schemas';

const FORMAT = 'bgio-riichi-run';
const FORMAT_VERSION = 1;

const progressSchema: z.ZodType<Progress> = z
  .object({
    playedBy: z.string(),
    plan: z.object({
      experiment: experimentSchema,
      games: z.int().min(1),
      ruleFlags: z.array(z.string()),
      rankPoints: z.array(z.number()).optional(),
      out: z.string().optional(),
      format: z.array(z.enum(Object.keys(FORMATS) as RecordFormat[])).optional(),
      csv: z.string().optional(),
      report: z.string().optional(),
    }),
    tally: tallySchema,
    elapsedSeconds: z.number().min(0),
    csvBytes: z.int().min(0),
  })
  .refine(
    ({ plan, tally }) => tally.actors.length === plan.experiment.actors.length,
    'its totals are for other seats',
  );

/** Null if there is no such file yet. A file of anything else is refused, and so never replaced. */
function readProgress(path: string): Progress | null {
  return namingFile(path, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || (stats.isFile() && stats.size === 0)) return null;
    const contents = decodeJson(readBytes(path));
    if (!hasField(contents, 'format') || contents.format !== FORMAT) {
      throw new InputError('this is not the progress of a run');
    }
    const { version } = contents as { version?: unknown };
    if (version !== FORMAT_VERSION) {
      throw new InputError(`it has format version ${quote(version)}, which needs a newer release`);
    }
    return parseWith(progressSchema, contents);
  });
}

interface ProgressFile {
  readonly earlier: Progress | null;
  /** Replaces the file in one step, so a run that is killed leaves a whole one. */
  save(progress: Progress): void;
}

export function openProgressFile(path: string): ProgressFile {
  const earlier = readProgress(path);
  checkWritable(path);
  const save = (progress: Progress): void => {
    const text = JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, ...progress });
    saveFile(path, `${text}\n`, { replace: true });
  };
  return { earlier, save };
}
