import { ChevronDown, ChevronUp } from 'lucide-react';
import { use, useCallback, useState, type ReactNode } from 'react';
import { disagreementsIn } from '../../bots/review/disagreements';
import type { ReviewedDecision } from '../../bots/review/review';
import type { Seat } from '../../game/engine/state';
import type { Transcript } from '../../game/records/record';
import { IconButton, Switch } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import { summariesOf, type Position } from '../replay/timeline';
import { ActionName } from './advice-text';
import { AdviserContext } from './adviser';
import { ReviewPanel } from './review-panel';

/** What a review adds to each slot of the table. */
interface Review {
  readonly toggle?: ReactNode;
  readonly note?: ReactNode;
  readonly panel?: ReactNode;
}

interface Subject {
  /** Null for a game that is still going on. */
  readonly transcript: Transcript | null;
  readonly seat: Seat;
  readonly position: Position;
  readonly onMove: (position: Position) => void;
}

export function useReview({ transcript, seat, position, onMove }: Subject): Review {
  const { t } = useText();
  const adviser = use(AdviserContext);
  const [isOn, setIsOn] = useState(false);
  const [visited, setVisited] = useState<ReviewedDecision | null>(null);
  const { value, problem } = useLoaded(
    useCallback(
      async () =>
        isOn && transcript ? { seat, decisions: await adviser!.review(transcript, seat) } : null,
      [adviser, isOn, transcript, seat],
    ),
  );
  if (!adviser || !transcript) return {};

  const toggle = (
    <Switch isOn={isOn} onChange={setIsOn}>
      {t('advice.review')}
    </Switch>
  );
  if (!isOn) return { toggle };
  if (value?.seat !== seat) {
    return { toggle, note: <p role="status">{problem ?? t('advice.reviewing')}</p> };
  }

  const { decisions } = value;
  const disagreements = disagreementsIn(decisions);
  const current = decisions.find(
    ({ round, event }) => round === position.round && event === position.frame + 1,
  );
  const show = (decision: ReviewedDecision): void => {
    setVisited(decision);
    onMove({ round: decision.round, frame: decision.event - 1 });
  };
  const jump = (direction: 1 | -1): ReactNode => {
    const target = disagreements[disagreements.indexOf(visited!) + direction];
    return (
      <IconButton
        icon={direction > 0 ? ChevronDown : ChevronUp}
        label={t(direction > 0 ? 'advice.next' : 'advice.previous')}
        aria-disabled={!target}
        onClick={() => target && show(target)}
      />
    );
  };
  return {
    toggle,
    note: (
      <div className="advice verdict">
        {jump(-1)}
        {jump(1)}
        {current ? (
          <p>
            <span>
              <small>{t('advice.played')}</small> <ActionName action={current.played} />
            </span>
            <span>
              <small>{t('table.bot')}</small> <ActionName action={current.options[0].action} />
            </span>
          </p>
        ) : (
          <span>{t('advice.count', { total: disagreements.length })}</span>
        )}
      </div>
    ),
    panel: (
      <ReviewPanel
        decisions={decisions.length}
        rounds={summariesOf(transcript)}
        onShow={show}
        {...{ disagreements, current }}
      />
    ),
  };
}
