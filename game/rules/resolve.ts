import { InputError, quote } from '../errors';
import { RULE_NAMES, RULE_OPTIONS, type RuleName, type Rules } from './options';
import { PRESETS, type PresetName } from './presets';

/** Changes to a preset. Without a preset they apply to Tenhou's rules for that many seats. */
export type RuleSettings = Partial<Rules> & { readonly preset?: PresetName };

/** How users say which rules they want: a preset's name, or a preset with changes. */
export type RulesInput = PresetName | RuleSettings;

function presetNamed(name: unknown): Rules {
  if (typeof name === 'string' && Object.hasOwn(PRESETS, name)) return PRESETS[name as PresetName];
  const names = Object.keys(PRESETS).join(', ');
  throw new InputError(`unknown rule preset ${quote(name)}; the presets are ${names}`);
}

function checkRuleName(name: string): asserts name is RuleName {
  if (Object.hasOwn(RULE_OPTIONS, name)) return;
  throw new InputError(`unknown rule ${quote(name)}; the rules are ${RULE_NAMES.join(', ')}`);
}

function checkUma({ uma, seats }: Rules): void {
  if (uma.length !== seats) {
    throw new InputError(
      `${seats} seats need ${seats} uma values, not ${uma.join(',')}: ` +
        `set uma too, or start from a preset for ${seats} players`,
    );
  }
  if (uma.reduce((sum, bonus) => sum + bonus) !== 0) {
    throw new InputError(`uma must add up to 0, but is ${uma.join(',')}`);
  }
}

/** Fills in and checks rules from any source. Throws an InputError that names what is wrong. */
export function resolveRules(input: RulesInput = {}): Rules {
  if (typeof input === 'string') return resolveRules({ preset: input });
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    throw new InputError(`rules must be a preset's name or an object, not ${quote(input)}`);
  }
  const { preset = input.seats === 3 ? 'tenhou-sanma' : 'tenhou', ...changes } = input;
  const rules: Record<RuleName, unknown> = { ...presetNamed(preset) };
  for (const [name, value] of Object.entries(changes)) {
    checkRuleName(name);
    if (value === undefined) continue;
    const option = RULE_OPTIONS[name];
    if (!option.accepts(value)) {
      throw new InputError(`the rule ${name} takes ${option.expected}, not ${quote(value)}`);
    }
    rules[name] = value;
  }
  const resolved = rules as Rules;
  checkUma(resolved);
  return { ...resolved, redFives: [...resolved.redFives], uma: [...resolved.uma] };
}

/** A view's copy has rules of its own, which are the same as the last one's. */
export function areSameRules(one: Rules, other: Rules): boolean {
  const isSame = (name: RuleName): boolean =>
    one[name] === other[name] || String(one[name]) === String(other[name]);
  return one === other || RULE_NAMES.every(isSame);
}

/** The options that the first release lacked. */
const LATER_OPTIONS: readonly RuleName[] = [
  'riichiOnLastTile',
  'ippatsu',
  'uraDora',
  'kanDora',
  'multipleRonHonba',
  'multipleRonSticks',
  'fifthCopyTenpai',
  'minHan',
  'honbaPerOpponent',
  'renhou',
  'yakumanAddUp',
  'tenhouAnyWait',
];

/** Rules that an earlier release resolved, with the values that it played by for later options. */
export function upgradedRules(rules: Rules): Rules {
  const missing = LATER_OPTIONS.filter((name) => rules?.[name] === undefined);
  if (missing.length === 0) return rules;
  return { ...rules, ...Object.fromEntries(missing.map((name) => [name, PRESETS.tenhou[name]])) };
}

const knownToBeWhole = new WeakSet<Rules>();

/** For functions that take resolved rules, and are called too often to resolve them again. */
export function checkedRules(given: Rules): Rules {
  if (knownToBeWhole.has(given)) return given;
  const rules = upgradedRules(given);
  const wrong = RULE_NAMES.find((name) => !RULE_OPTIONS[name].accepts(rules[name]));
  if (wrong) {
    const found = `${wrong} is ${quote(rules[wrong])}`;
    throw new InputError(`every rule needs a value, but ${found}: pass resolveRules(yourRules)`);
  }
  knownToBeWhole.add(rules);
  return rules;
}

function valueFromText(text: string): unknown {
  if (text.includes(',')) return text.split(',').map((item) => valueFromText(item.trim()));
  if (text === 'true' || text === 'false') return text === 'true';
  return /^[+-]?\d+$/.test(text) ? Number(text) : text;
}

/** Reads one `name=value`, such as `length=east` or `uma=30,10,-10,-30`. */
export function parseRuleSetting(text: string): RuleSettings {
  const split = text.indexOf('=');
  if (split < 0) throw new InputError(`write a rule as name=value, not ${quote(text)}`);
  const name = text.slice(0, split).trim();
  checkRuleName(name);
  const written = text.slice(split + 1).trim();
  const hasThousands = !Array.isArray(PRESETS.tenhou[name]) && /^\d{1,3}(,\d{3})+$/.test(written);
  const value = valueFromText(hasThousands ? written.replaceAll(',', '') : written);
  const isForEachSuit = name === 'redFives' && typeof value === 'number';
  return { [name]: isForEachSuit ? [value, value, value] : value };
}
