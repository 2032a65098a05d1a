import type { ReactNode } from 'react';
import { Checkbox } from '../common/controls';
import { showsNumerals, updateSettings, useSettings } from '../common/settings';
import { useText } from '../locales/text';

export function NumeralsSetting(): ReactNode {
  const { t, language } = useText();
  const isOn = showsNumerals(useSettings(), language);
  return (
    <Checkbox isOn={isOn} onChange={(numerals) => updateSettings({ numerals })}>
      {t('settings.numerals')}
    </Checkbox>
  );
}
