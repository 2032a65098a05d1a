import type { TFunction } from 'i18next';
import type { RuleName, Rules } from '../../game/rules/options';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import { areSameRules } from '../../game/rules/resolve';

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

export function translateRuleValue(value: Rules[RuleName], t: TFunction): string {
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (typeof value === 'string') return t(`rules.values.${value}`);
  return typeof value === 'number' ? String(value) : value.join(', ');
}

/** Summarises rules, as in `Tenhou · East only`. */
export function translateRules(rules: Rules, t: TFunction): string {
  const { length } = rules;
  const preset = PRESET_NAMES.find((name) => areSameRules(rules, { ...PRESETS[name], length }));
  const kind = preset ? t(`rules.presets.${preset}`) : t('rules.custom', { players: rules.seats });
  return `${kind} · ${translateRuleValue(length, t)}`;
}

/** Formats points with a Unicode minus sign, which is as wide as a plus sign. */
export function formatPoints(score: number): string {
  return String(score).replace('-', '−');
}

/** Formats a number with a sign: +, − or, if it rounds to zero, ±. */
export function formatSigned(change: number, decimals = 0): string {
  const size = Math.abs(change).toFixed(decimals);
  if (Number(size) === 0) return `±${size}`;
  return (change > 0 ? '+' : '−') + size;
}
