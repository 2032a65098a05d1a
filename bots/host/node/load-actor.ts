import { InputError, quote } from '../../../game/errors';
import type { Rules } from '../../../game/rules/options';
import { BUILT_IN_BOTS } from '../../built-in';
import { isBotClass, type BotClass } from '../../riichi-bot';
import { seatBot, type Actor } from '../actor';
import { isModulePath, namesFile, optionsFor, parseActorSpec } from '../actor-spec';
import { located, sourceLineOf } from './source-line';

/** These start programs, open ports and read files, so a lobby must never be able to name them. */
const OUTSIDE_BOTS: Readonly<Record<string, () => Promise<BotClass>>> = {
  MjaiEndpoint: async () => (await import('../../mjai/node/endpoint')).MjaiEndpoint,
  MjaiProcess: async () => (await import('../../mjai/node/process')).MjaiProcess,
  OnnxBot: async () => (await import('../../models/node/onnx-bot')).OnnxBot,
  TensorProcess: async () => (await import('../../models/node/tensor-process')).TensorProcess,
};

// onnxruntime-node would report its use to Microsoft. Native code sees only the main thread's
// environment, and every host has loaded this file there before it starts other threads.
process.env.ORT_DISABLE_TELEMETRY ??= '1';

/** Such a bot only waits for another program, and keeps its own time limits. */
export function isProgramActor(text: string): boolean {
  return ['MjaiEndpoint', 'MjaiProcess', 'TensorProcess'].includes(parseActorSpec(text).name);
}

/** Such a bot is costly to load, so only the threads that play should. */
export function isModelActor(text: string): boolean {
  return ['OnnxBot', 'TensorProcess'].includes(parseActorSpec(text).name);
}

/** Such a class holds something that threads cannot share, such as a port. */
export function needsOneThread({ Bot }: Actor): boolean {
  return 'needsOneThread' in Bot && Bot.needsOneThread === true;
}

async function classInModule(path: string): Promise<BotClass> {
  const { loadModule } = await import('./load-module');
  const Bot = await loadModule(path);
  if (!isBotClass(Bot)) {
    throw new InputError(`${path}: the default export must be a class that extends RiichiBot`);
  }
  if ('decide' in Bot.prototype && !('choose' in Bot.prototype)) {
    throw new InputError(`${path}: the class has no choose(view) method`);
  }
  return Bot;
}

async function classNamed(
  name: string,
  classes: Readonly<Record<string, BotClass>>,
): Promise<BotClass> {
  if (isModulePath(name)) return classInModule(name);
  if (Object.hasOwn(classes, name)) return classes[name];
  if (Object.hasOwn(OUTSIDE_BOTS, name)) return OUTSIDE_BOTS[name]();
  if (name === 'Manual' || name === 'Gui') {
    throw new InputError(`${name} seats a person, so it plays only in \`riichi play\``);
  }
  const names = Object.keys({ ...classes, ...OUTSIDE_BOTS }).join(', ');
  throw new InputError(
    `unknown actor ${quote(name)}: use ${names}, or the path of a .ts or .js file`,
  );
}

/** Only of classes that have `load`. */
const loadings = new Map<string, unknown>();

/** Calls a class's `static load`, once in this thread for each way that the actor is written. */
async function loadOnce(text: string, { Bot, options }: Actor): Promise<void> {
  const Loading = Bot as { load?(options: object): unknown };
  if (typeof Loading.load !== 'function') return;
  if (!loadings.has(text)) loadings.set(text, Loading.load({ ...options }));
  try {
    await loadings.get(text);
  } catch (error) {
    loadings.delete(text);
    throw error;
  }
}

/** Finds the class for an ACTOR argument, and tries its constructor so that errors come early. */
export async function loadActor(
  text: string,
  rules: Rules,
  classes: Readonly<Record<string, BotClass>> = BUILT_IN_BOTS,
): Promise<Actor> {
  const spec = parseActorSpec(text);
  const Bot = await classNamed(spec.name, classes);
  let actor: Actor = { Bot, options: optionsFor(spec, Bot), sourceLineOf };
  if (namesFile(Object.keys(actor.options ?? {}))) {
    actor = (await import('./checkpoint-file')).withFilesRead(actor);
  }
  try {
    await loadOnce(text, actor);
    const trial = seatBot(actor, { rules, seed: '0', seat: 0 });
    await trial.preflight?.();
    await trial.dispose?.();
  } catch (error) {
    throw new InputError(`${spec.name} failed to start: ${located(error)}`);
  }
  return actor;
}
