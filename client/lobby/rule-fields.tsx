// The form for a game's rules, with a field for every rule, derived from the options' one declaration.
import type { TFunction } from 'i18next';
import type { FormEvent, ReactNode } from 'react';
import { InputError } from '../../game/errors';
import { RULE_NAMES, RULE_OPTIONS, type RuleName, type Rules } from '../../game/rules/options';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import { parseRuleSetting, resolveRules, type RuleSettings } from '../../game/rules/resolve';
import { toHalfWidth } from '../../game/tiles/scan';
import { Checkbox, PresetSelect, Problem, Select } from '../common/controls';
import { useTask } from '../common/hooks';
import { ruleValueText } from '../locales/rule-text';
import { useText } from '../locales/text';

export interface RuleDraft {
  readonly preset: PresetName;
  /** What the visitor has changed, as text, since a half-typed number is no value yet. */
  readonly edits: Readonly<Partial<Record<RuleName, string>>>;
}

export const BOT_DELAYS = { slow: 1200, normal: 600, fast: 250, instant: 0 };
export type Speed = keyof typeof BOT_DELAYS;

/** People part numbers with spaces and Japanese commas too, and paste a typographer's minus. */
function settingOf(name: RuleName, text: string): RuleSettings {
  const plain = toHalfWidth(text)
    .trim()
    .replaceAll('−', '-')
    .replace(/\s*[,、\s]\s*/g, ',');
  return parseRuleSetting(`${name}=${plain}`);
}

function editsOf({ edits }: RuleDraft): [RuleName, string][] {
  return Object.entries(edits) as [RuleName, string][];
}

function wrongRuleIn(draft: RuleDraft): RuleName | undefined {
  return editsOf(draft).find(
    ([name, text]) => !RULE_OPTIONS[name].accepts(settingOf(name, text)[name]),
  )?.[0];
}

/** Throws an InputError that names the field, if one is wrong. */
export function settingsFrom(draft: RuleDraft, t: TFunction): RuleSettings {
  const { preset, edits } = draft;
  const wrong = wrongRuleIn(draft);
  if (wrong) {
    const text = edits[wrong]!.trim();
    const { expected } = RULE_OPTIONS[wrong];
    const words = {
      rule: t(`rules.names.${wrong}`),
      example: ruleValueText(PRESETS[preset][wrong], t),
    };
    throw new InputError(
      t(text ? 'lobby.wrongRule' : 'lobby.emptyRule', { ...words, text, expected }),
    );
  }
  const changes = editsOf(draft).map(([name, text]) => settingOf(name, text));
  const settings = Object.assign({ preset }, ...changes) as RuleSettings;
  resolveRules(settings);
  return settings;
}

interface DraftProps {
  readonly draft: RuleDraft;
  readonly onChange: (draft: RuleDraft) => void;
}

function RuleField({ name, draft, onChange }: DraftProps & { readonly name: RuleName }): ReactNode {
  const { t } = useText();
  const label = t(`rules.names.${name}`);
  const usual = PRESETS[draft.preset][name];
  const text = draft.edits[name] ?? String(usual);
  const change = (value: unknown): void => {
    const edits = { ...draft.edits, [name]: String(value) };
    // A field that is put back follows the next preset again.
    if (edits[name] === String(usual)) delete edits[name];
    onChange({ ...draft, edits });
  };
  const choices = RULE_OPTIONS[name].choices as readonly Rules[RuleName][] | undefined;

  if (typeof usual === 'boolean') {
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
      <input
        name={name}
        value={text}
        aria-invalid={!RULE_OPTIONS[name].accepts(settingOf(name, text)[name])}
        onChange={({ target }) => change(target.value)}
      />
    </label>
  );
}

/** The number of seats comes with the preset, and the length has a place of its own. */
function MoreRules({ draft, onChange }: DraftProps): ReactNode {
  const { t } = useText();
  const preset = PRESETS[draft.preset];
  const isFlag = (name: RuleName): number => Number(typeof preset[name] === 'boolean');
  const names = RULE_NAMES.filter((name) => name !== 'seats' && name !== 'length');
  const changed = names.filter(
    (name) => (draft.edits[name] ?? String(preset[name])) !== String(preset[name]),
  );
  const { length } = draft.edits;
  return (
    <details className="whole-row">
      <summary>
        {t('lobby.moreRules')}{' '}
        {changed.length > 0 && (
          <span className="badge">{t('lobby.changedRules', { rules: changed.length })}</span>
        )}
      </summary>
      <div className="form-grid">
        {names
          .sort((a, b) => isFlag(a) - isFlag(b))
          .map((name) => (
            <RuleField key={name} {...{ name, draft, onChange }} />
          ))}
        <button
          type="button"
          className="button whole-row"
          onClick={() => onChange({ ...draft, edits: length ? { length } : {} })}
        >
          {t('lobby.resetRules')}
        </button>
      </div>
    </details>
  );
}

export function SpeedSelect(props: {
  readonly value: Speed;
  onChange(speed: Speed): void;
}): ReactNode {
  const { t } = useText();
  return (
    <Select
      {...props}
      label={t('lobby.botSpeed')}
      options={Object.keys(BOT_DELAYS) as Speed[]}
      nameOf={(option) => t(`lobby.speeds.${option}`)}
    />
  );
}

interface FormProps extends DraftProps {
  /** The fields that come first, and those that follow the preset and the length. */
  readonly before: ReactNode;
  readonly children: ReactNode;
  /** Beside the button. */
  readonly aside?: ReactNode;
  readonly submitLabel: string;
  readonly onSubmit: () => Promise<void>;
}

export function RulesForm(props: FormProps): ReactNode {
  const { draft, onChange, before, children, aside, submitLabel, onSubmit } = props;
  const { t } = useText();
  const { run, isBusy, problem } = useTask();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const field = form.querySelector<HTMLElement>('[aria-invalid=true]');
    if (field) form.querySelector('details')!.open = true;
    field?.focus();
    run(onSubmit);
  };
  return (
    <form className="form-grid rules-form" onSubmit={submit}>
      {before}
      <PresetSelect value={draft.preset} onChange={(preset) => onChange({ ...draft, preset })} />
      <RuleField name="length" {...{ draft, onChange }} />
      {children}
      <MoreRules {...{ draft, onChange }} />
      <footer className="whole-row">
        {problem && <Problem title={t('lobby.notCreated')} cause={problem} />}
        {aside}
        <button className="button primary" disabled={isBusy}>
          {submitLabel}
        </button>
      </footer>
    </form>
  );
}
