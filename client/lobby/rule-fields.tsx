// A field for every rule, derived from the options' one declaration.
import type { ReactNode } from 'react';
import { RULE_NAMES, RULE_OPTIONS, type RuleName, type Rules } from '../../game/rules/options';
import { parseRuleSetting, type RuleSettings } from '../../game/rules/resolve';
import { toHalfWidth } from '../../game/tiles/scan';
import { Checkbox, Select } from '../common/controls';
import { ruleValueText } from '../locales/rule-text';
import { useText } from '../locales/text';

/** What the visitor has changed, as text, since a half-typed number is no value yet. */
export type RuleEdits = Readonly<Partial<Record<RuleName, string>>>;

export function settingsFrom(edits: RuleEdits): RuleSettings {
  const settings = Object.entries(edits).map(([name, text]) =>
    parseRuleSetting(`${name}=${toHalfWidth(text)}`),
  );
  return Object.assign({}, ...settings) as RuleSettings;
}

interface Props {
  readonly preset: Rules;
  readonly edits: RuleEdits;
  readonly onChange: (edits: RuleEdits) => void;
}

export function RuleField({
  name,
  preset,
  edits,
  onChange,
}: Props & { readonly name: RuleName }): ReactNode {
  const { t } = useText();
  const label = t(`rules.names.${name}`);
  const text = edits[name] ?? String(preset[name]);
  const change = (value: unknown): void => onChange({ ...edits, [name]: String(value) });
  const choices = RULE_OPTIONS[name].choices as readonly Rules[RuleName][] | undefined;

  if (typeof preset[name] === 'boolean') {
    return (
      <Checkbox isOn={text === 'true'} onChange={change}>
        {label}
      </Checkbox>
    );
  }
  if (choices) {
    const value = choices.find((choice) => String(choice) === text)!;
    return (
      <Select
        {...{ label, value }}
        options={choices}
        nameOf={(choice) => ruleValueText(choice, t)}
        onChange={change}
      />
    );
  }
  return (
    <label className="field">
      <span>{label}</span>
      <input required value={text} onChange={({ target }) => change(target.value)} />
    </label>
  );
}

/** The number of seats comes with the preset, and the length has a place of its own. */
export function OtherRuleFields(props: Props): ReactNode {
  const isFlag = (name: RuleName): number => Number(typeof props.preset[name] === 'boolean');
  return RULE_NAMES.filter((name) => name !== 'seats' && name !== 'length')
    .sort((a, b) => isFlag(a) - isFlag(b))
    .map((name) => <RuleField key={name} name={name} {...props} />);
}
