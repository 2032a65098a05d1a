// The sentences of hints and reviews: what an option does, and why it is better than another.
import { Fragment, type ReactNode } from 'react';
import type { Advice } from '../../analysis/expert/advice';
import { compareWithAlternative, type Comparison } from '../../analysis/explanation/comparison';
import { purposeOf } from '../../analysis/explanation/purpose';
import type { SeatView } from '../../game/engine/view';
import { WithTerms } from '../guide/terms';
import { useText } from '../locales/text';
import { ActionName, ReasonStats } from './options';

interface ComparisonProps {
  readonly comparison: Comparison;
  readonly template: 'verdict' | 'alternative';
}

function ComparisonText({ comparison, template }: ComparisonProps): ReactNode {
  const { t, language } = useText();
  const { key, a = 0, b = 0 } = comparison.advantage;
  const [first, second] = [a, b].map((figure) => figure.toLocaleString(language));
  const advantage = t(`advice.advantages.${key}`, { a: first, b: second });
  const text = t(`advice.${template}`, { advantage, better: '<better>', worse: '<worse>' });
  return text
    .split(/<(better|worse)>/)
    .map((piece, index) => (
      <Fragment key={index}>
        {index % 2 === 0 ? (
          <WithTerms text={piece} />
        ) : (
          <ActionName action={comparison[piece as 'better' | 'worse']} />
        )}
      </Fragment>
    ));
}

/** One sentence that compares the played move with the best. */
export function VerdictText({ comparison }: Pick<ComparisonProps, 'comparison'>): ReactNode {
  return (
    <span className="reason">
      <ComparisonText comparison={comparison} template="verdict" />
    </span>
  );
}

interface OptionProps {
  readonly view: SeatView;
  readonly option: Advice;
  /** Every option, if this is the best of them and should be compared with its alternative. */
  readonly options?: readonly Advice[];
}

/** Says what an option does, followed by its statistics. */
export function OptionText({ view, option, options }: OptionProps): ReactNode {
  const { t } = useText();
  const purpose = purposeOf(view, option);
  const comparison = options && compareWithAlternative(view, options);
  return (
    <>
      <span className="reason">
        {!(comparison && purpose === 'pass') && (
          <WithTerms text={t(`advice.purposes.${purpose}`)} />
        )}{' '}
        {comparison && <ComparisonText comparison={comparison} template="alternative" />}
      </span>
      <ReasonStats reason={option.reason} />
    </>
  );
}
