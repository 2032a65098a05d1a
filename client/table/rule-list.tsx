import type { ReactNode } from 'react';
import { RULE_NAMES, type RuleName, type Rules } from '../../game/rules/options';
import { DefinitionList } from '../common/elements';
import { translateRuleValue } from '../locales/format';
import { useText } from '../locales/text';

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
