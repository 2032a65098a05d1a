// Checks, before a game is played, that a run's files can be written and will destroy nothing.
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RunPlan } from '../../arena/run/plan';
import { InputError } from '../../game/errors';
import { namingFile } from '../../records/node/file-errors';
import { checkWritable } from '../../records/node/save';

/** What an earlier output of each kind has near its start. */
const MARKS = {
  csv: /^\uFEFF?(game,seed,rounds|name,seats,games),/,
  report: /<meta name="generator" content="bgio-riichi">/,
};

/** The file that a flag names, if it names one. */
export const resolvePathFlag = (flag: unknown): string | undefined =>
  typeof flag === 'string' ? resolve(flag) : undefined;

function startOf(path: string): string {
  const buffer = Buffer.alloc(200);
  const file = openSync(path, 'r');
  try {
    return buffer.toString('utf8', 0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}

export function checkOutputFiles(
  plan: Pick<RunPlan, 'csv' | 'report'>,
  { resume, force }: { readonly resume?: string; readonly force?: boolean },
): void {
  const paths = [plan.csv, plan.report, resume && resolve(resume)].filter(Boolean);
  if (new Set(paths).size < paths.length) {
    throw new InputError(
      '--csv, --report and --resume cannot share a file: give each a file of its own',
    );
  }

  for (const kind of ['csv', 'report'] as const) {
    const path = plan[kind];
    if (!path) continue;
    checkWritable(path);
    const start = existsSync(path) && !force ? namingFile(path, () => startOf(path)) : '';
    if (start !== '' && !MARKS[kind].test(start)) {
      throw new InputError(`${path}: this is another kind of file; add --force to replace it`);
    }
  }
}
