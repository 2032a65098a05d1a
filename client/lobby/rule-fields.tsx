// The rules form. It has a field for every rule, generated from `RULE_OPTIONS`.
import type { TFunction } from 'i18next';
import type { FormEvent, ReactNode } from 'react';
import { InputError } from '../../game/errors';
import { RULE_NAMES, RULE_OPTIONS, type RuleName, type Rules } from '../../game/rules/options';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import { parseRuleSetting, resolveRules, type RuleSettings } from '../../game/rules/resolve';
import { toHalfWidth } from '../../game/tiles/scan';
import { Checkbox, PresetSelect, Problem, Select } from '../common/controls';
import { Dialog } from '../common/dialog';
import { Button, TextField } from '../common/elements';
import { useTask } from '../common/hooks';
import { translateRuleValue } from '../locales/format';
import { useText } from '../locales/text';

/** How long a bot waits before it moves, in milliseconds. */
export const BOT_DELAYS = { slow: 1200, normal: 600, fast: 250, instant: 0 };
type Speed = keyof typeof BOT_DELAYS;

export interface RuleDraft {
  readonly speed: Speed;
  readonly preset: PresetName;
  /** The user's changes to the preset. They are text, because a field may be incomplete. */
  readonly edits: Readonly<Partial<Record<RuleName, string>>>;
}

/** Also accepts full-width text, spaces or Japanese commas as separators, and a U+2212 minus. */
function parseField(name: RuleName, text: string): RuleSettings {
  const plain = toHalfWidth(text)
    .trim()
    .replaceAll('−', '-')
    .replace(/\s*[,、\s]\s*/g, ',');
  return parseRuleSetting(`${name}=${plain}`);
}

function isValid(name: RuleName, text: string): boolean {
  return RULE_OPTIONS[name].accepts(parseField(name, text)[name]);
}

/** Converts a draft to rule settings. Throws an InputError that names the first invalid field. */
export function toRuleSettings({ preset, edits }: RuleDraft, t: TFunction): RuleSettings {
  let settings: RuleSettings = { preset };
  for (const [name, typed] of Object.entries(edits) as [RuleName, string][]) {
    if (!isValid(name, typed)) {
      const text = typed.trim();
      const message = t(text ? 'lobby.wrongRule' : 'lobby.emptyRule', {
        text,
        rule: t(`rules.names.${name}`),
        expected: RULE_OPTIONS[name].expected,
        example: translateRuleValue(PRESETS[preset][name], t),
      });
      throw Object.assign(new InputError(message), { isTranslated: true });
    }
    settings = { ...settings, ...parseField(name, typed) };
  }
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
  const presetValue = PRESETS[draft.preset][name];
  const text = draft.edits[name] ?? String(presetValue);
  const change = (value: unknown): void => {
    const edits = { ...draft.edits, [name]: String(value) };
    // A field that is reset to the preset's value follows later changes of preset.
    if (edits[name] === String(presetValue)) delete edits[name];
    onChange({ ...draft, edits });
  };
  const choices = RULE_OPTIONS[name].choices as readonly Rules[RuleName][] | undefined;

  if (typeof presetValue === 'boolean') {
    return (
      <Checkbox isOn={text === 'true'} onChange={change}>
        {label}
      </Checkbox>
    );
  }
  if (choices) {
    return (
      <Select
        label={label}
        value={choices.find((choice) => String(choice) === text)!}
        options={choices}
        nameOf={(choice) => translateRuleValue(choice, t)}
        onChange={change}
      />
    );
  }
  return (
    <TextField
      label={label}
      name={name}
      value={text}
      aria-invalid={!isValid(name, text)}
      onChange={({ target }) => change(target.value)}
    />
  );
}

/** All rules except the number of seats, which the preset fixes, and the length, shown above. */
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
        <Button
          className="button whole-row"
          onClick={() => onChange({ ...draft, edits: length ? { length } : {} })}
        >
          {t('lobby.resetRules')}
        </Button>
      </div>
    </details>
  );
}

interface RulesDialogProps extends DraftProps {
  readonly title: string;
  /** The field in the first row. */
  readonly first: ReactNode;
  /** The field beside the bot speed. `children` follow it. */
  readonly besideSpeed: ReactNode;
  readonly children?: ReactNode;
  /** Shown beside the submit button. */
  readonly aside?: ReactNode;
  readonly submitLabel: string;
  readonly onSubmit: () => Promise<void>;
  readonly onClose: () => void;
}

export function RulesDialog(props: RulesDialogProps): ReactNode {
  const { draft, onChange } = props;
  const { t } = useText();
  const { run, isBusy, problem } = useTask();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const field = form.querySelector<HTMLElement>('[aria-invalid=true]');
    if (field) form.querySelector('details')!.open = true;
    field?.focus();
    run(props.onSubmit);
  };
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <form className="form-grid rules-form" onSubmit={submit}>
        <div className="whole-row">{props.first}</div>
        <PresetSelect value={draft.preset} onChange={(preset) => onChange({ ...draft, preset })} />
        <RuleField name="length" {...{ draft, onChange }} />
        {props.besideSpeed}
        <Select
          label={t('lobby.botSpeed')}
          value={draft.speed}
          options={Object.keys(BOT_DELAYS) as Speed[]}
          nameOf={(speed) => t(`lobby.speeds.${speed}`)}
          onChange={(speed) => onChange({ ...draft, speed })}
        />
        {props.children}
        <MoreRules {...{ draft, onChange }} />
        <footer className="whole-row">
          {problem && <Problem title={t('lobby.notCreated')} cause={problem} />}
          {props.aside}
          <button className="button primary" disabled={isBusy}>
            {props.submitLabel}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
