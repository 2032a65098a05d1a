// Loads onnxruntime. It is an optional peer dependency, so the types in use are declared here.
import { basename, dirname } from 'node:path';
import { InputError } from '../../../game/errors';

export interface Tensor {
  readonly type: string;
  readonly dims: readonly number[];
  readonly data: ArrayLike<number | bigint>;
}

export interface InputMetadata {
  readonly name: string;
  readonly type?: string;
  /** A string marks a dynamic dimension. */
  readonly shape?: readonly (number | string)[];
}

export interface Session {
  readonly inputMetadata: readonly InputMetadata[];
  readonly outputNames: readonly string[];
  run(inputs: Record<string, Tensor>, outputs: readonly string[]): Promise<Record<string, Tensor>>;
}

export interface Runtime {
  readonly env: { readonly wasm: { numThreads?: number } };
  readonly InferenceSession: { create(path: string, options: object): Promise<Session> };
  readonly Tensor: new (type: string, data: Tensor['data'], dims: readonly number[]) => Tensor;
}

/** Both packages have the same API. The native one is preferred. */
const PACKAGES = ['onnxruntime-node', 'onnxruntime-web'];

function tryResolve(name: string): string[] {
  try {
    // If this package is a checkout or a global install, onnxruntime may be in the user's project.
    return [require.resolve(name, { paths: [__dirname, process.cwd()] })];
  } catch {
    return [];
  }
}

/** In a checkout of this package, npm installs an optional peer only with `--save-prod`. */
function installHint(): string {
  const root = dirname(require.resolve('bgio-riichi/package.json'));
  return basename(dirname(root)) === 'node_modules'
    ? 'run `npm install onnxruntime-web`'
    : `run \`npm install --no-save --save-prod onnxruntime-web\` in ${root}`;
}

export function loadRuntime(): Runtime {
  const [path] = PACKAGES.flatMap(tryResolve);
  if (!path) {
    throw new InputError(`it needs onnxruntime, which is not installed: ${installHint()}`);
  }
  // onnxruntime-node would report its use to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  const runtime = require(path) as Runtime;
  // Each of the simulator's threads has its own session, so the cores are already in use.
  runtime.env.wasm.numThreads = 1;
  return runtime;
}
