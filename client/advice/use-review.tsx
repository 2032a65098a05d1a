import { use, useCallback, type ReactNode } from 'react';
import { disagreementsIn } from '../../analysis/review/disagreements';
import type { ReviewedDecision } from '../../analysis/review/review';
import type { Transcript } from '../../records/record';
import { Problem } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import type { ReplayPosition } from '../replay/timeline';
import type { TableModel } from '../table/model';
import { AdviserContext } from './adviser';
import { MIN_COST } from './classify';
import { DecisionReview, ReviewedHand } from './decision-review';
import { ReviewPanel, type ReviewProps } from './review-panel';

/** The content that a review supplies for the table's slots. */
interface ReviewSlots {
  readonly isOffered: boolean;
  readonly advice?: ReactNode;
  readonly hand?: ReactNode;
  readonly panel?: ReactNode;
}

interface UseReviewOptions {
  readonly isOn: boolean;
  /** Null while the game is in progress. */
  readonly transcript: Transcript | null;
  readonly model: TableModel;
  readonly position: ReplayPosition;
  readonly onMove: (position: ReplayPosition) => void;
}

/** Reviews the decisions of the viewer, the seat at the bottom of the table. */
export function useReview(options: UseReviewOptions): ReviewSlots {
  const { isOn, transcript, model, position, onMove } = options;
  const { t } = useText();
  const adviser = use(AdviserContext);
  const seat = model.viewer;
  const { value, problem } = useLoaded(
    useCallback(
      async () =>
        isOn &&
        transcript &&
        adviser && { seat, decisions: await adviser.review(transcript, seat) },
      [adviser, isOn, transcript, seat],
    ),
  );
  const isOffered = adviser !== null && transcript !== null;
  if (!isOffered || !isOn) return { isOffered };
  if (!value || value.seat !== seat) {
    const advice = (
      <div className="advice" role="status">
        {problem ? <Problem title={t('sorry')} cause={problem} /> : t('advice.reviewing')}
      </div>
    );
    return { isOffered, advice };
  }

  const { decisions } = value;
  const disagreements = disagreementsIn(decisions);
  const review: ReviewProps = {
    decisions,
    mistakes: disagreements.filter(({ cost }) => cost >= MIN_COST.slip),
    minorDisagreements: disagreements.filter(({ cost }) => cost < MIN_COST.slip),
    current: decisions.find(
      ({ round, event }) => round === position.round && event === position.frame + 1,
    ),
    onShow: ({ round, event }: ReviewedDecision) => onMove({ round, frame: event - 1 }),
  };
  return {
    isOffered,
    advice: <DecisionReview key={seat} {...review} />,
    hand: <ReviewedHand model={model} decision={review.current} />,
    panel: <ReviewPanel {...review} />,
  };
}
