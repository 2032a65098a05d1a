import { use, type ReactNode } from 'react';
import { RULE_NAMES, type Rules, type RuleName } from '../../game/rules/options';
import type { Language } from '../../game/score/words';
import { Checkbox, Select, Dialog, DefinitionList } from '../common/controls';
import { LanguageFixedContext } from '../common/root';
import { updateSettings, useSettings } from '../common/settings';
import { LANGUAGE_NAMES, useText, translateRuleValue } from '../locales/text';
import { NumeralsSetting } from '../tiles/numerals-setting';

interface RulesProps {
  readonly rules: Rules;
  readonly names?: readonly RuleName[];
}

export function RulePairs({ rules, names = RULE_NAMES }: RulesProps): ReactNode {
  const { t } = useText();
  const items = names.map(
    (name) => [t(`rules.names.${name}`), translateRuleValue(rules[name], t)] as const,
  );
  return <DefinitionList items={items} />;
}

export function RuleList(props: RulesProps): ReactNode {
  const { t } = useText();
  return (
    <details>
      <summary>{t('settings.rules')}</summary>
      <RulePairs {...props} />
    </details>
  );
}

/** Keyboard shortcuts and their descriptions. */
export type KeyHelp = readonly (readonly [keys: string, meaning: string])[];

interface Props {
  readonly rules: Rules;
  readonly keys: KeyHelp;
  readonly onClose: () => void;
}

export function SettingsDialog({ rules, keys, onClose }: Props): ReactNode {
  const { t, language } = useText();
  const { sound } = useSettings();
  const isLanguageFixed = use(LanguageFixedContext);
  return (
    <Dialog title={t('settings.title')} onClose={onClose}>
      {!isLanguageFixed && (
        <Select<Language>
          label={t('settings.language')}
          value={language}
          options={['en', 'ja']}
          nameOf={(option) => LANGUAGE_NAMES[option]}
          onChange={(language) => updateSettings({ language })}
        />
      )}
      <Checkbox isOn={sound} onChange={(sound) => updateSettings({ sound })}>
        {t('settings.sound')}
      </Checkbox>
      <NumeralsSetting />
      {keys.length > 0 && (
        <details>
          <summary>{t('settings.keys')}</summary>
          <DefinitionList items={keys.map(([key, meaning]) => [meaning, <kbd>{key}</kbd>])} />
        </details>
      )}
      <RuleList rules={rules} />
    </Dialog>
  );
}
