// Resolves an ACTOR from a command line to a bot class and its options.
import { InputError, quote } from '../../../game/errors';
import type { Rules } from '../../../game/rules/options';
import { cacheUnlessFailed, toInputError } from '../../errors';
import { isBotClass, type BotClass } from '../../riichi-bot';
import { createBotInstance, type Actor, type BotInstance } from '../actor';
import {
  isModulePath,
  isPythonPath,
  hasFileArgument,
  toConstructorOptions,
  parseActorSpec,
  type ActorSpec,
} from '../actor-spec';
import { BUILT_IN_BOTS } from './built-in';
import { formatErrorWithSource, findSourceLine } from './source-line';
import { timesItself } from './time-limit';
import { createCallWatcher, whileLoading } from './watchdog';

type BotClasses = Readonly<Record<string, BotClass>>;

/** These start programs, open ports and read files, so a lobby client must never select them. */
const EXTERNAL_BOTS: Readonly<Record<string, () => Promise<BotClass>>> = {
  MjaiEndpoint: async () => (await import('../../mjai/node/endpoint')).MjaiEndpoint,
  MjaiProcess: async () => (await import('../../mjai/node/process')).MjaiProcess,
  OnnxBot: async () => (await import('../../models/node/onnx-bot')).OnnxBot,
  TensorProcess: async () => (await import('../../models/node/tensor-process')).TensorProcess,
};

// Disables onnxruntime-node's telemetry. Native code reads only the main thread's environment, and
// every host loads this file on the main thread before it starts any worker.
process.env.ORT_DISABLE_TELEMETRY ??= '1';

/** Whether the bot runs in another program, with its own timeouts and off the event loop. */
export function isProgramActor(text: string): boolean {
  return ['MjaiEndpoint', 'MjaiProcess', 'TensorProcess'].includes(parseActorSpec(text).name);
}

/** Whether the bot loads a model. That is slow, so only the threads that play should load it. */
export function isModelActor(text: string): boolean {
  return ['OnnxBot', 'TensorProcess'].includes(parseActorSpec(text).name);
}

/** Whether the bot holds a resource that threads cannot share, such as a port. */
export function needsOneThread({ Bot }: Actor): boolean {
  return 'needsOneThread' in Bot && Bot.needsOneThread === true;
}

async function importBotClass(path: string): Promise<BotClass> {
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

async function loadBotClass(name: string, extraClasses: BotClasses): Promise<BotClass> {
  if (isPythonPath(name)) return (await import('../../python/node/python-bot')).loadPythonBot(name);
  if (isModulePath(name)) return importBotClass(name);
  if (Object.hasOwn(BUILT_IN_BOTS, name)) return BUILT_IN_BOTS[name];
  if (Object.hasOwn(extraClasses, name)) return extraClasses[name];
  if (Object.hasOwn(EXTERNAL_BOTS, name)) return EXTERNAL_BOTS[name]();
  if (name === 'Manual' || name === 'Gui') {
    throw new InputError(`${name} seats a person, so it plays only in \`riichi play\``);
  }
  const names = [BUILT_IN_BOTS, extraClasses, EXTERNAL_BOTS].flatMap(Object.keys).join(', ');
  throw new InputError(
    `unknown actor ${quote(name)}: use ${names}, or the path of a .ts, .js or .py file`,
  );
}

/** Whether an actor is one that this machine can load, and not a name that a worker offers. */
export function isLocalActor(text: string): boolean {
  const { name } = parseActorSpec(text);
  return (
    isModulePath(name) || [BUILT_IN_BOTS, EXTERNAL_BOTS].some((bots) => Object.hasOwn(bots, name))
  );
}

/** An actor's arguments by name, or by position if its class is a user's. No user's code runs. */
export async function nameArguments(spec: ActorSpec): Promise<ActorSpec['named']> {
  const { name, positional, named } = spec;
  const isKnown = !isModulePath(name) && isLocalActor(name);
  if (!isKnown || positional.length === 0) {
    return { ...Object.fromEntries(positional.entries()), ...named };
  }
  return toConstructorOptions(spec, await loadBotClass(name, {}))!;
}

/** A class's `static load` is called once in each thread for each distinct ACTOR text. */
const staticLoads = new Map<string, Promise<unknown>>();

/** Loads an ACTOR's class, and constructs it once so that errors surface before any game. */
export async function loadActor(
  text: string,
  rules: Rules,
  extraClasses: BotClasses = {},
): Promise<Actor> {
  const spec = parseActorSpec(text);
  const Bot = await loadBotClass(spec.name, extraClasses);
  let actor: Actor = { Bot, options: toConstructorOptions(spec, Bot), findSourceLine };
  if (hasFileArgument(Object.keys(actor.options ?? {}))) {
    actor = (await import('./model-files')).withModelFiles(actor);
  }
  async function construct(): Promise<BotInstance> {
    if ('load' in Bot && typeof Bot.load === 'function') {
      const load = Bot.load.bind(Bot, { ...actor.options }, rules);
      await cacheUnlessFailed(staticLoads, text, async () => load());
    }
    return createBotInstance(actor, { rules, seed: '0', seat: 0 });
  }
  const isUsers = isModulePath(spec.name);
  const run = <Result>(task: () => Result): Result | Promise<Result> =>
    isUsers ? whileLoading(spec.name, task) : task();
  try {
    const trial = await run(construct);
    // A program has its own time limit for starting, so only the call is timed and not the wait.
    const [preflight] = await run(() => [trial.preflight?.()]);
    await preflight;
    await run(() => trial.dispose?.());
  } catch (error) {
    throw toInputError(error, `${spec.name} failed to start: ${formatErrorWithSource(error)}`);
  }
  return isUsers && !timesItself(actor)
    ? { ...actor, watchCall: createCallWatcher(spec.name) }
    : actor;
}
