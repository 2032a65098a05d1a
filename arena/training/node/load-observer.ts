import { InputError, messageOf } from '../../../game/errors';
import { observationSize, type Observer } from '../observer';

/** Loads a module whose default export is an observer, or a class of them. */
export async function loadObserver(path: string): Promise<Observer> {
  const { loadModule } = await import('../../seat/node/load-module');
  const exported = (await loadModule(path)) as Observer | (new () => Observer);
  const blame = (error: unknown): InputError => new InputError(`${path}: ${messageOf(error)}`);
  try {
    const observer = typeof exported === 'function' ? new exported() : exported;
    observationSize(observer);
    return {
      shape: observer.shape,
      observe(view, out, offset) {
        try {
          observer.observe(view, out, offset);
        } catch (error) {
          throw blame(error);
        }
      },
    };
  } catch (error) {
    throw blame(error);
  }
}
