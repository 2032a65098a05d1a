// The review of the decision on the table, and the arrows to the next one.
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { ReviewedDecision } from '../../analysis/review/review';
import { IconButton } from '../common/controls';
import { useKeys } from '../common/keys';
import { changeText } from '../locales/numbers';
import { useText } from '../locales/text';
import type { SceneProps } from '../table/scene';
import { ActionName, Figures, ReasonText, percent } from './advice-text';
import { MarkedHand, type Mark } from './marked-hand';
import { gradeOf, gradeOfCost } from './reasons';
import type { Findings } from './review-panel';

function Stepper({ mistakes, current, onShow }: Findings): ReactNode {
  const { t } = useText();
  const group = useRef<HTMLDivElement>(null);
  // Looking around a mistake does not lose one's place in the list.
  const [visited, setVisited] = useState(-1);
  const here = mistakes.indexOf(current!);
  if (here >= 0 && here !== visited) setVisited(here);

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
        {here < 0
          ? t('advice.count', { total })
          : t('advice.position', { number: here + 1, total })}
      </span>
      {arrow(1)}
    </div>
  );
}

function Finding(decision: ReviewedDecision): ReactNode {
  const { t } = useText();
  const { played, options, cost, view } = decision;
  const grade = gradeOf(decision);
  const chosen = options.find(({ action }) => action === played)!;
  return (
    <>
      <p className="advice-head">
        <b className="grade" data-grade={grade}>
          {t(`advice.grades.${grade}`)} {grade !== 'best' && changeText(-cost, 3)}
        </b>
        <span className="versus">
          <span className="unseen">{t('advice.played')}</span>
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
          <Figures reason={chosen.reason} />
        </div>
      )}
    </>
  );
}

export function Verdict(findings: Findings): ReactNode {
  const { t } = useText();
  const { decisions, current } = findings;
  const agreed = decisions.filter((decision) => gradeOf(decision) === 'best').length;
  return (
    <section className="advice verdict">
      <Stepper {...findings} />
      <div className="finding" tabIndex={0}>
        {current ? (
          <Finding {...current} />
        ) : (
          <p className="muted">{t('advice.summary', { agreed, decisions: decisions.length })}</p>
        )}
      </div>
    </section>
  );
}

/** A tile has room for four characters. */
function costLabel(cost: number): string {
  return cost < 0.005 ? '≈0' : `−${cost.toFixed(cost < 0.995 ? 2 : 1).replace(/^0/, '')}`;
}

interface HandProps extends SceneProps {
  readonly decision: ReviewedDecision | undefined;
}

export function ReviewedHand({ scene, decision }: HandProps): ReactNode {
  const { t } = useText();
  const options = decision?.options ?? [];
  const marks = options.map(({ action, score, reason }, rank): Mark => {
    const cost = options[0].score - score;
    const danger = percent(reason.dealInChance);
    return {
      action,
      danger,
      score: rank === 0 ? '★' : costLabel(cost),
      grade: rank === 0 ? 'best' : gradeOfCost(cost),
      spoken: [
        rank === 0 ? t('advice.grades.best') : t('advice.cost', { cost: cost.toFixed(3) }),
        t('advice.danger', { percent: danger }),
      ],
    };
  });
  return <MarkedHand scene={scene} marks={marks} played={decision?.played} />;
}
