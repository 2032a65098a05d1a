import type { ReactNode } from 'react';
import { MAX_NAME_LENGTH } from '../../protocol/lobby';
import { TextField } from '../common/elements';
import { updateSettings, useSettings } from '../common/settings';
import { useText } from '../locales/text';

/** The name under which the player joins a match. */
export function usePlayerName(): string {
  const { t } = useText();
  return useSettings().name.trim() || t('lobby.guest');
}

interface Props {
  /** Overrides the saved name. */
  readonly value?: string;
  readonly onChange?: (name: string) => void;
}

export function NameField({ value, onChange }: Props): ReactNode {
  const { t } = useText();
  const { name } = useSettings();
  return (
    <TextField
      label={t('lobby.name')}
      value={value ?? name}
      maxLength={MAX_NAME_LENGTH}
      placeholder={t('lobby.guest')}
      autoComplete="nickname"
      onChange={({ target }) => {
        updateSettings({ name: target.value });
        onChange?.(target.value);
      }}
    />
  );
}
