// What the reader of a record should know about it.
import type { ReactNode } from 'react';
import { RULE_NAMES } from '../../game/rules/options';
import { YAKU, type YakuId } from '../../game/score/yaku';
import type { Transcript } from '../../records/record';
import { Cause } from '../common/controls';
import { useText } from '../locales/text';
import { RulePairs } from '../table/rule-list';

/** This warning goes on to name rules as the command line does, which a player need not know. */
const ASSUMPTION = /^the record does not state all its rules; assumed /;

export function RecordWarnings({ transcript }: { readonly transcript: Transcript }): ReactNode {
  const { t, words } = useText();
  const { warnings, rules } = transcript;
  if (warnings.length === 0) return null;

  const assumedIn = (warning: string): ReactNode => (
    <>
      {t('replay.assumed')}
      <RulePairs rules={rules} names={RULE_NAMES.filter((name) => warning.includes(` ${name}=`))} />
    </>
  );
  const withYakuNames = (warning: string): string =>
    warning.replace(/\w+/g, (word) =>
      warning.includes('the yaku of') && Object.hasOwn(YAKU, word)
        ? words.yakuName(YAKU[word as YakuId])
        : word,
    );
  return (
    <section className="record-warnings" aria-label={t('replay.about')}>
      <h2>{t('replay.about')}</h2>
      <ul>
        {warnings.map((warning, index) => (
          <li key={index}>
            {ASSUMPTION.test(warning) ? (
              assumedIn(warning)
            ) : (
              <Cause cause={withYakuNames(warning)} />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
