// Finds an observer by its name, or in a user's module.
import {
  observationSize,
  stateObservationSize,
  type Observer,
  type StateObserver,
} from '../../../analysis/observers/observer';
import { TensorObserver } from '../../../analysis/observers/tensor-observer';
import { InputError, messageOf, quote } from '../../../game/errors';
import { isModulePath, optionsFor, parseActorSpec } from '../../host/actor-spec';

/** The default export of a module may be an observer too, in place of its class. */
async function observerNamed(name: string, usual: string): Promise<unknown> {
  if (name === 'TensorObserver') return TensorObserver;
  if (name === 'CompactObserver')
    return (await import('../../../analysis/observers/compact-observer')).CompactObserver;
  if (name === 'WholeStateObserver') {
    return (await import('../../../analysis/observers/whole-state-observer')).WholeStateObserver;
  }
  if (name === 'RiverObserver' || name === 'PlayoutObserver' || name === 'OpponentsObserver') {
    return (await import('../../../analysis/observers/neural-observers'))[name];
  }
  if (isModulePath(name)) return (await import('../../host/node/load-module')).loadModule(name);
  throw new InputError(
    `unknown observer ${quote(name)}: use ${usual}, or the path of a .ts or .js file`,
  );
}

function blaming<Result>(name: string, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

/** A class names its arguments in `static parameters`, as a bot's does. */
async function load<Kind>(
  text: string,
  usual: string,
  check: (found: Kind) => void,
): Promise<Kind> {
  const spec = parseActorSpec(text);
  const found = await observerNamed(spec.name, usual);
  let options: Readonly<Record<string, unknown>> | undefined = optionsFor(
    spec,
    Object(found) as object,
  );
  if (spec.name === 'PlayoutObserver' && options) {
    const { readWeights } = await import('../../host/node/checkpoint-file');
    options = { weights: readWeights(String(options.weights)) };
  }
  return blaming(spec.name, () => {
    const observer = (
      typeof found === 'function' ? Reflect.construct(found, options ? [options] : []) : found
    ) as Kind;
    check(observer);
    return observer;
  });
}

export async function loadObserver(name = 'TensorObserver'): Promise<Observer> {
  const observer = await load(name, 'TensorObserver, CompactObserver', observationSize);
  if (!isModulePath(parseActorSpec(name).name)) return observer;
  return {
    shape: observer.shape,
    observe: (view, out, offset) => blaming(name, () => observer.observe(view, out, offset)),
  };
}

export async function loadStateObserver(name: string): Promise<StateObserver> {
  const observer = await load(name, 'WholeStateObserver', stateObservationSize);
  return {
    shape: observer.shape,
    observeState: (...given) => blaming(name, () => observer.observeState(...given)),
  };
}
