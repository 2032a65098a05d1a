// Displays a transcript's warnings.
import type { ReactNode } from 'react';
import { RULE_NAMES, type Rules } from '../../game/rules/options';
import { YAKU, type YakuId } from '../../game/score/yaku';
import { codedWarningsOf, type CodedMessage, type Transcript } from '../../records/record';
import { Cause } from '../common/controls';
import { useText } from '../locales/text';
import { RulePairs } from '../table/rule-list';

interface WarningProps {
  readonly warning: CodedMessage;
  readonly rules: Rules;
}

/** Shows rules and yaku by their names in the visitor's language, instead of by identifier. */
function Warning({ warning, rules }: WarningProps): ReactNode {
  const { t, words } = useText();
  const { code, params, message } = warning;
  if (code === 'rulesAssumed') {
    const names = RULE_NAMES.filter((name) => ` ${params.changes}`.includes(` ${name}=`));
    return (
      <>
        {t('replay.assumed')}
        <RulePairs rules={rules} names={names} />
      </>
    );
  }
  if (code !== 'valueDiffers' || params.name !== 'yaku') return <Cause cause={warning} />;

  const named = (text: string | number): string =>
    String(text).replace(/\w+/g, (word) =>
      Object.hasOwn(YAKU, word) ? words.yakuName(YAKU[word as YakuId]) : word,
    );
  const values = { ours: named(params.ours), recorded: named(params.recorded) };
  return <Cause cause={{ code, params: { ...params, ...values }, message: named(message) }} />;
}

export function RecordWarnings({ transcript }: { readonly transcript: Transcript }): ReactNode {
  const { t } = useText();
  if (transcript.warnings.length === 0) return null;
  return (
    <section className="record-warnings" aria-label={t('replay.about')}>
      <h2>{t('replay.about')}</h2>
      <ul>
        {codedWarningsOf(transcript).map((warning, index) => (
          <li key={index}>
            <Warning warning={warning} rules={transcript.rules} />
          </li>
        ))}
      </ul>
    </section>
  );
}
