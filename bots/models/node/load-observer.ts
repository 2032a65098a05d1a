// Loads an observer by its name, or from a user's module. The syntax is that of an actor.
import {
  observationSize,
  stateObservationSize,
  type Observer,
  type StateObserver,
} from '../../../analysis/observers/observer';
import { TensorObserver } from '../../../analysis/observers/tensor-observer';
import { InputError, messageOf, quote } from '../../../game/errors';
import { toInputError } from '../../errors';
import type { Actor } from '../../host/actor';
import {
  isModulePath,
  isPythonPath,
  toConstructorOptions,
  parseActorSpec,
} from '../../host/actor-spec';
import { createCallWatcher, whileLoading } from '../../host/node/watchdog';

/** Calls `run`, and rethrows any error as an InputError whose message starts with `prefix`. */
function withErrorPrefix<Result>(prefix: string, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    throw toInputError(error, `${prefix}: ${messageOf(error)}`);
  }
}

/** Returns a class, or an instance if that is a module's default export. */
async function importObserver(name: string, suggestions: string): Promise<unknown> {
  switch (name) {
    case 'TensorObserver':
      return TensorObserver;
    case 'CompactObserver':
      return (await import('../../../analysis/observers/compact-observer'))[name];
    case 'PolicyObserver':
      return (await import('../../../analysis/observers/policy-observer'))[name];
    case 'AdviceObserver':
      return (await import('../../../analysis/observers/advice-observer'))[name];
    case 'WholeStateObserver':
      return (await import('../../../analysis/observers/whole-state-observer'))[name];
    case 'RiverObserver':
    case 'PlayoutObserver':
    case 'OpponentsObserver':
      return (await import('../../../analysis/observers/neural-observers'))[name];
  }
  if (isModulePath(name) && !isPythonPath(name)) {
    return (await import('../../host/node/load-module')).loadModule(name);
  }
  throw new InputError(
    `unknown observer ${quote(name)}: use ${suggestions}, or the path of a .ts or .js file`,
  );
}

/** Like a bot, an observer class declares its arguments in `static parameters`. */
async function createObserver<Instance>(
  text: string,
  suggestions: string,
  validate: (observer: Instance) => void,
): Promise<Instance> {
  const spec = parseActorSpec(text);
  const imported = await importObserver(spec.name, suggestions);
  let options: Actor['options'] = toConstructorOptions(spec, Object(imported));
  if (options && !isModulePath(spec.name)) {
    const { readWeights } = await import('../../host/node/model-files');
    options = { weights: readWeights(String(options.weights)) };
  }
  const construct = (): Instance => {
    const args = options ? [options] : [];
    const observer = typeof imported === 'function' ? Reflect.construct(imported, args) : imported;
    validate(observer);
    return observer;
  };
  const load = (): Instance => withErrorPrefix(spec.name, construct);
  return isModulePath(spec.name) ? whileLoading(spec.name, load) : load();
}

/** Makes a method of a user's observer name its file if it throws or does not return. */
function supervised<Args extends unknown[]>(
  name: string,
  method: (...args: Args) => void,
): (...args: Args) => void {
  const watch = createCallWatcher(name) ?? ((call) => call());
  return (...args) => withErrorPrefix(name, () => watch(() => method(...args)));
}

/** An observer that is already an instance is returned as it is. */
export async function loadObserver(name: string | Observer = 'TensorObserver'): Promise<Observer> {
  if (typeof name === 'object') return name;
  const observer = await createObserver(
    name,
    'TensorObserver, PolicyObserver, CompactObserver',
    observationSize,
  );
  if (!isModulePath(parseActorSpec(name).name)) return observer;
  return {
    shape: observer.shape,
    observe: supervised(name, observer.observe.bind(observer)),
  };
}

export async function loadStateObserver(name: string): Promise<StateObserver> {
  const observer = await createObserver(name, 'WholeStateObserver', stateObservationSize);
  if (!isModulePath(parseActorSpec(name).name)) return observer;
  return {
    shape: observer.shape,
    observeState: supervised(name, observer.observeState.bind(observer)),
  };
}
