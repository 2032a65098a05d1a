import { RULE_NAMES, type RuleName, type Rules } from '../../game/rules/options';

/** The rules that a file does not state: each with the values that it may have had, or with any. */
export type OpenRules = { readonly [Name in RuleName]?: readonly Rules[Name][] | 'any' };

/** The number of seats is always plain from the deal. */
export function allRulesBut(...stated: readonly string[]): OpenRules {
  const open = RULE_NAMES.filter((name) => name !== 'seats' && !stated.includes(name));
  return Object.fromEntries(open.map((name) => [name, 'any']));
}

export function withoutStated(open: OpenRules, stated: Partial<Rules>): OpenRules {
  const entries = Object.entries(open);
  return Object.fromEntries(entries.filter(([name]) => stated[name as RuleName] === undefined));
}

/** The changes that make a difference to `rules`. */
export function realChanges(rules: Rules, changes: Partial<Rules>): Partial<Rules> {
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

/** As `--rule` takes them: `length=east and uma=30,10,-10,-30`. */
export function describeChanges(changes: Partial<Rules>): string {
  const settings = Object.entries(changes).map(([name, value]) => `${name}=${String(value)}`);
  return [settings.slice(0, -1).join(', '), settings.at(-1)].filter(Boolean).join(' and ');
}
