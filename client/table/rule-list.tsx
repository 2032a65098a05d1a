import type { ReactNode } from 'react';
import { RULE_NAMES, type RuleName, type Rules } from '../../game/rules/options';
import { ruleValueText } from '../locales/rule-text';
import { useText } from '../locales/text';

interface Props {
  readonly rules: Rules;
}

export function RulePairs({
  rules,
  names,
}: Props & { readonly names: readonly RuleName[] }): ReactNode {
  const { t } = useText();
  return (
    <dl className="pairs">
      {names.map((name) => (
        <div key={name}>
          <dt>{t(`rules.names.${name}`)}</dt>
          <dd>{ruleValueText(rules[name], t)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function RuleList({ rules }: Props): ReactNode {
  const { t } = useText();
  return (
    <details>
      <summary>{t('settings.rules')}</summary>
      <RulePairs rules={rules} names={RULE_NAMES} />
    </details>
  );
}
