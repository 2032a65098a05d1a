// Form controls, dialogs and messages, in the theme's markup.
import type { LucideIcon } from 'lucide-react';
import { useRef, type ComponentProps, type ReactNode } from 'react';
import type { PresetName } from '../../game/rules/presets';
import type { ErrorInfo } from '../locales/errors';
import { PRESET_NAMES } from '../locales/format';
import { translateError, useText } from '../locales/text';

export interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
}

export function IconButton({ icon: Icon, label, ...button }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...button}>
      <Icon aria-hidden />
    </button>
  );
}

interface SwitchProps {
  readonly isOn: boolean;
  readonly onChange: (isOn: boolean) => void;
  readonly children: ReactNode;
}

export function Switch({ isOn, onChange, children }: SwitchProps): ReactNode {
  return (
    <button type="button" className="switch" aria-pressed={isOn} onClick={() => onChange(!isOn)}>
      {children}
    </button>
  );
}

interface SelectProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly Value[];
  readonly nameOf: (value: Value) => string;
  readonly onChange: (value: Value) => void;
  /** Whether to blur after a pointer selection, so that the arrow keys control the page again. */
  readonly releasesFocus?: boolean;
}

export function Select<Value>(props: SelectProps<Value>): ReactNode {
  const { label, value, options, nameOf, onChange, releasesFocus } = props;
  const byPointer = useRef(false);
  return (
    <label className="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={options.indexOf(value)}
        onPointerDown={() => (byPointer.current = true)}
        onKeyDown={() => (byPointer.current = false)}
        onChange={({ target }) => {
          onChange(options[Number(target.value)]);
          if (releasesFocus && byPointer.current) target.blur();
        }}
      >
        {options.map((option, index) => (
          <option key={index} value={index}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox({ isOn, onChange, children }: SwitchProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      <span>{children}</span>
    </label>
  );
}

/** An error in the visitor's language. Whatever is not translated is collapsed, in English. */
export function Cause({ cause: error }: { readonly cause: ErrorInfo }): ReactNode {
  const { t, language } = useText();
  const text = translateError(error, language);
  const isComplete = text === error.message || (text !== null && !error.params?.detail);
  return (
    <>
      {text !== null && <span>{text}</span>}
      {!isComplete && (
        <details>
          <summary>{t('details')}</summary>
          <span lang="en">{error.message}</span>
        </details>
      )}
    </>
  );
}

export function Problem({ title, cause }: { title: string; cause?: ErrorInfo }): ReactNode {
  return (
    <div className="problem" role="alert">
      <strong>{title}</strong> {cause && <Cause cause={cause} />}
    </div>
  );
}

/** A one-line message that floats over the top of the page. */
export function Notice({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <p className="notice" role="alert">
      {children}
    </p>
  );
}

export function PresetSelect(
  props: Pick<SelectProps<PresetName>, 'value' | 'onChange'>,
): ReactNode {
  const { t } = useText();
  return (
    <Select
      label={t('lobby.rules')}
      options={PRESET_NAMES}
      nameOf={(name) => t(`rules.presets.${name}`)}
      {...props}
    />
  );
}
