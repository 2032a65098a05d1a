import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND, ROOT } from './cli';

const OWN = join(ROOT, '.venv', 'bin', 'python');

export const PYTHON = process.env.PYTHON ?? (existsSync(OWN) ? OWN : 'python3');

/** For a Python that imports this checkout's package, and for the command that runs one. */
export const PYTHON_ENV = {
  PYTHONPATH: join(ROOT, 'python'),
  RIICHI_COMMAND: COMMAND,
  OPENBLAS_NUM_THREADS: '1',
};

export function hasModules(...names) {
  const script =
    'import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))';
  return spawnSync(PYTHON, ['-c', script, ...names]).status === 0;
}
