// Checks that a bot which declares `readsOnly` neither mutates its view nor keeps it.
import { interposed, type Actor } from '../../bots/host/actor';
import { deepCopy } from '../../game/engine/clone';

const VIOLATION = 'the bot has readsOnly, but';

/** Returns the path of the first field that differs, or null. */
function findChange(before: unknown, after: unknown, path: string): string | null {
  if (!(before instanceof Object && after instanceof Object)) return before === after ? null : path;
  for (const key of Object.keys({ ...before, ...after })) {
    const inner = Array.isArray(before) ? `${path}[${key}]` : `${path}.${key}`;
    const change = findChange(Reflect.get(before, key), Reflect.get(after, key), inner);
    if (change) return change;
  }
  return null;
}

/** Makes every later read throw, except of the rules, which are immutable and may be kept. */
function revoke(part: object): void {
  for (const [key, value] of Object.entries(part) as [string, unknown][]) {
    if (value instanceof Object && key !== 'rules') revoke(value);
    Object.defineProperty(part, key, {
      get() {
        throw new Error(`${VIOLATION} it read a view that it kept from an earlier decision`);
      },
    });
  }
}

export function enforceReadsOnly(actor: Actor): Actor {
  return interposed(actor, (bot) => async (view) => {
    const copy = { ...deepCopy(view), table: { ...deepCopy(view.table), rules: view.table.rules } };
    const choice = await bot.decide(copy);
    const change = findChange(view, copy, 'view');
    if (change) throw new Error(`${VIOLATION} it changed ${change}`);
    revoke(copy);
    return choice;
  });
}
