import { existsSync } from 'node:fs';
import { InputError, messageOf } from '../../../game/errors';
import { observationSize, type Observer } from '../observer';

/** Loads a module whose default export is an observer, or a class of them. */
export async function loadObserver(path: string): Promise<Observer> {
  if (!existsSync(path)) throw new InputError(`${path}: no such file`);
  const { loadModule } = await import('../../seat/node/load-module');
  const blame = (error: unknown): InputError =>
    new InputError(`${path}: ${messageOf(error).split('\nRequire stack')[0].trim()}`);
  try {
    const loaded = (await loadModule(path)) as { default?: unknown } | null;
    const exported = (loaded?.default ?? loaded) as Observer | (new () => Observer);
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
