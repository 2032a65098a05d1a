import type { ReactNode } from 'react';
import type { PresetName } from '../../game/rules/presets';
import { PRESET_NAMES } from '../locales/rule-text';
import { useText } from '../locales/text';
import { Select } from './controls';

interface Props {
  readonly value: PresetName;
  readonly onChange: (preset: PresetName) => void;
}

export function PresetSelect({ value, onChange }: Props): ReactNode {
  const { t } = useText();
  return (
    <Select
      label={t('lobby.rules')}
      value={value}
      options={PRESET_NAMES}
      nameOf={(name) => t(`rules.presets.${name}`)}
      onChange={onChange}
    />
  );
}
