import { RULE_NAMES, type RuleName, type Rules } from '../../game/rules/options';

/** The rules that a file does not state, each with its possible values, or `any`. */
export type OpenRules = { readonly [Name in RuleName]?: readonly Rules[Name][] | 'any' };

/** Leaves every other rule to inference, except `seats`, which the deal always shows. */
export function allRulesExcept(...stated: readonly string[]): OpenRules {
  const open = RULE_NAMES.filter((name) => name !== 'seats' && !stated.includes(name));
  return Object.fromEntries(open.map((name) => [name, 'any']));
}

export function withoutStated(open: OpenRules, stated: Partial<Rules>): OpenRules {
  const entries = Object.entries(open);
  return Object.fromEntries(entries.filter(([name]) => stated[name as RuleName] === undefined));
}

/** Keeps only the changes that differ from `rules`. */
export function effectiveChanges(rules: Rules, changes: Partial<Rules>): Partial<Rules> {
  const entries = Object.entries(changes);
  return Object.fromEntries(
    entries.filter(([name, value]) => String(value) !== String(rules[name as RuleName])),
  );
}

export function allows(open: OpenRules, changes: Partial<Rules>): boolean {
  return Object.entries(changes).every(([name, value]) => {
    const values: readonly unknown[] | 'any' = open[name as RuleName] ?? [];
    return values === 'any' || values.map(String).includes(String(value));
  });
}

/** Formats changes in the syntax of `--rule`: `length=east and uma=30,10,-10,-30`. */
export function formatChanges(changes: Partial<Rules>): string {
  const settings = Object.entries(changes).map(([name, value]) => `${name}=${String(value)}`);
  return [settings.slice(0, -1).join(', '), settings.at(-1)].filter(Boolean).join(' and ');
}
