// onnxruntime is an optional peer, so the little that we use of it is declared here.
import { basename, dirname } from 'node:path';
import { InputError } from '../../../game/errors';

export interface Tensor {
  readonly type: string;
  readonly dims: readonly number[];
  readonly data: ArrayLike<number | bigint>;
}

export interface Port {
  readonly name: string;
  readonly type?: string;
  /** Text stands for a length that may vary. */
  readonly shape?: readonly (number | string)[];
}

export interface Session {
  readonly inputMetadata: readonly Port[];
  readonly outputNames: readonly string[];
  run(inputs: Record<string, Tensor>, outputs: readonly string[]): Promise<Record<string, Tensor>>;
}

export interface Runtime {
  readonly env: { readonly wasm: { numThreads?: number } };
  readonly InferenceSession: { create(path: string, options: object): Promise<Session> };
  readonly Tensor: new (type: string, data: Tensor['data'], dims: readonly number[]) => Tensor;
}

/** They have one interface. Whoever has both has installed the first for its speed. */
const PACKAGES = ['onnxruntime-node', 'onnxruntime-web'];

function pathOf(name: string): string[] {
  try {
    // A checkout or a global command may be run from the project that has the package.
    return [require.resolve(name, { paths: [__dirname, process.cwd()] })];
  } catch {
    return [];
  }
}

/** In our own checkout, npm installs an optional peer only when it is told to treat it as required. */
function howToInstall(): string {
  const ours = dirname(require.resolve('bgio-riichi/package.json'));
  return basename(dirname(ours)) === 'node_modules'
    ? 'run `npm install onnxruntime-web`'
    : `run \`npm install --no-save --save-prod onnxruntime-web\` in ${ours}`;
}

export function loadRuntime(): Runtime {
  const [path] = PACKAGES.flatMap(pathOf);
  if (!path) {
    throw new InputError(`it needs onnxruntime, which is not installed: ${howToInstall()}`);
  }
  // onnxruntime-node would report its use to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  const runtime = require(path) as Runtime;
  // The cores are for our own threads, which each have a session.
  runtime.env.wasm.numThreads = 1;
  return runtime;
}
