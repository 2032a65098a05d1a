// The review of the current decision, beside the table.
import { ChevronLeft, ChevronRight, Undo2, type LucideIcon } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { verdictOn } from '../../analysis/explanation/comparison';
import type { ReviewedDecision } from '../../analysis/review/review';
import { IconButton } from '../common/controls';
import { useKeys } from '../common/keys';
import { formatSigned, useText } from '../locales/text';
import { gradeOf } from './classify';
import { OptionText, VerdictText } from './explanations';
import { ActionName, ReasonStats } from './options';
import { Agreement, type ReviewProps } from './review-panel';

/** The buttons that step through the mistakes. */
function Stepper({ mistakes, current, onShow }: ReviewProps): ReactNode {
  const { t } = useText();
  const group = useRef<HTMLDivElement>(null);
  // Remembers the last mistake shown. After the user moves away, the back arrow returns to it.
  const [visited, setVisited] = useState(-1);
  const currentIndex = mistakes.indexOf(current!);
  if (currentIndex >= 0 && currentIndex !== visited) setVisited(currentIndex);

  const isAway = currentIndex < 0 && visited >= 0;
  const [previous, next] = [mistakes[isAway ? visited : visited - 1], mistakes[visited + 1]];
  const show = (mistake?: ReviewedDecision): void => mistake && onShow(mistake);
  useKeys(group, { b: () => show(previous), n: () => show(next) });
  const arrow = (icon: LucideIcon, label: string, target?: ReviewedDecision): ReactNode => (
    <IconButton icon={icon} label={label} aria-disabled={!target} onClick={() => show(target)} />
  );
  const total = mistakes.length;
  return (
    <div ref={group} className="stepper flex-row">
      {isAway
        ? arrow(Undo2, t('advice.back', { number: visited + 1 }), previous)
        : arrow(ChevronLeft, t('advice.previous'), previous)}
      <span role="status">
        {currentIndex < 0
          ? t('advice.count', { total })
          : t('advice.position', { number: currentIndex + 1, total })}
      </span>
      {arrow(ChevronRight, t('advice.next'), next)}
    </div>
  );
}

function DecisionDetails(decision: ReviewedDecision): ReactNode {
  const { t } = useText();
  const { played, options, cost, view } = decision;
  const [best] = options;
  const grade = gradeOf(decision);
  const comparison = verdictOn(view, options, played);
  const compared = [
    [t('advice.grades.best'), best],
    [t('advice.played'), options.find(({ action }) => action === played)!],
  ] as const;
  return (
    <>
      <p className="advice-head wrap-row">
        <b className="grade" data-grade={grade}>
          {t(`advice.grades.${grade}`)} {comparison && formatSigned(-cost, 3)}
        </b>
        {!comparison && <ActionName action={played} />}
      </p>
      {comparison ? (
        <VerdictText comparison={comparison} />
      ) : (
        <OptionText view={view} option={best} />
      )}
      {comparison &&
        compared.map(([label, { action, reason }]) => (
          <div key={label} className="compared wrap-row">
            <p className="flex-row">
              <em>{label}</em> <ActionName action={action} />
            </p>
            <ReasonStats reason={reason} />
          </div>
        ))}
    </>
  );
}

export function DecisionReview(review: ReviewProps): ReactNode {
  const { current } = review;
  return (
    <section className="advice verdict">
      <Stepper {...review} />
      <div className="decision-details" tabIndex={0}>
        {current ? (
          <DecisionDetails {...current} />
        ) : (
          <p className="muted">
            <Agreement {...review} />
          </p>
        )}
      </div>
    </section>
  );
}
