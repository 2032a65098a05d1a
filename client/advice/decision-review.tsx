// The review of the current decision, with buttons that step through the mistakes.
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { ReviewedDecision } from '../../analysis/review/review';
import { IconButton } from '../common/controls';
import { useKeys } from '../common/keys';
import { formatSigned } from '../locales/format';
import { useText } from '../locales/text';
import type { TableModelProps } from '../table/model';
import { ActionName, ReasonStats, ReasonText, toPercent } from './advice-text';
import { AnnotatedHand, type TileAnnotation } from './annotated-hand';
import { gradeOf, gradeOfCost } from './classify';
import type { ReviewProps } from './review-panel';

function Stepper({ mistakes, current, onShow }: ReviewProps): ReactNode {
  const { t } = useText();
  const group = useRef<HTMLDivElement>(null);
  // Remembers the last mistake shown, so that stepping resumes there after the user moves away.
  const [visited, setVisited] = useState(-1);
  const currentIndex = mistakes.indexOf(current!);
  if (currentIndex >= 0 && currentIndex !== visited) setVisited(currentIndex);

  const target = (direction: 1 | -1): ReviewedDecision | undefined => mistakes[visited + direction];
  const go = (direction: 1 | -1): void => target(direction) && onShow(target(direction)!);
  useKeys(group, { b: () => go(-1), n: () => go(1) });
  const arrow = (direction: 1 | -1): ReactNode => (
    <IconButton
      icon={direction > 0 ? ChevronRight : ChevronLeft}
      label={t(direction > 0 ? 'advice.next' : 'advice.previous')}
      aria-disabled={!target(direction)}
      onClick={() => go(direction)}
    />
  );
  const total = mistakes.length;
  return (
    <div ref={group} className="stepper">
      {arrow(-1)}
      <span role="status">
        {currentIndex < 0
          ? t('advice.count', { total })
          : t('advice.position', { number: currentIndex + 1, total })}
      </span>
      {arrow(1)}
    </div>
  );
}

function DecisionDetails(decision: ReviewedDecision): ReactNode {
  const { t } = useText();
  const { played, options, cost, view } = decision;
  const grade = gradeOf(decision);
  const chosen = options.find(({ action }) => action === played)!;
  return (
    <>
      <p className="advice-head">
        <b className="grade" data-grade={grade}>
          {t(`advice.grades.${grade}`)} {grade !== 'best' && formatSigned(-cost, 3)}
        </b>
        <span className="versus">
          <span className="visually-hidden">{t('advice.played')}</span>
          <ActionName action={played} />
          {grade !== 'best' && (
            <>
              <span role="img" aria-label={t('advice.grades.best')}>
                →
              </span>
              <ActionName action={options[0].action} />
            </>
          )}
        </span>
      </p>
      <ReasonText reason={options[0].reason} view={view} />
      {grade !== 'best' && (
        <div className="as-played">
          <p className="advice-head">
            <em>{t('advice.played')}</em> <ActionName action={played} />
          </p>
          <ReasonStats reason={chosen.reason} />
        </div>
      )}
    </>
  );
}

export function DecisionReview(review: ReviewProps): ReactNode {
  const { t } = useText();
  const { decisions, current } = review;
  const agreed = decisions.filter((decision) => gradeOf(decision) === 'best').length;
  return (
    <section className="advice verdict">
      <Stepper {...review} />
      <div className="decision-details" tabIndex={0}>
        {current ? (
          <DecisionDetails {...current} />
        ) : (
          <p className="muted">{t('advice.summary', { agreed, decisions: decisions.length })}</p>
        )}
      </div>
    </section>
  );
}

/** Formats a cost in at most four characters, to fit above a tile. */
function formatCost(cost: number): string {
  return cost < 0.005 ? '≈0' : `−${cost.toFixed(cost < 0.995 ? 2 : 1).replace(/^0/, '')}`;
}

interface HandProps extends TableModelProps {
  readonly decision: ReviewedDecision | undefined;
}

export function ReviewedHand({ model, decision }: HandProps): ReactNode {
  const { t } = useText();
  const options = decision?.options ?? [];
  const marks = options.map(({ action, score, reason }, rank): TileAnnotation => {
    const cost = options[0].score - score;
    const danger = toPercent(reason.dealInChance);
    return {
      action,
      danger,
      score: rank === 0 ? '★' : formatCost(cost),
      grade: rank === 0 ? 'best' : gradeOfCost(cost),
      ariaNotes: [
        rank === 0 ? t('advice.grades.best') : t('advice.cost', { cost: cost.toFixed(3) }),
        t('advice.danger', { percent: danger }),
      ],
    };
  });
  return <AnnotatedHand model={model} marks={marks} played={decision?.played} />;
}
