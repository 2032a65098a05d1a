// A replay's review: the current decision beside the table, and the whole game in the side panel.
import type { TFunction } from 'i18next';
import { use, useCallback, type ReactNode } from 'react';
import { disagreementsIn } from '../../analysis/review/disagreements';
import { isClear } from '../../analysis/review/mistakes';
import { withStoredReview } from '../../analysis/review/own-scale';
import type { ReviewedDecision } from '../../analysis/review/review';
import type { Transcript } from '../../records/record';
import { Problem } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import type { ReplayPosition } from '../replay/timeline';
import type { TableModel } from '../table/model';
import { AdviserContext } from './adviser';
import { gradeOfCost } from './classify';
import { DecisionReview } from './decision-review';
import { AnnotatedHand, formatTileScore, toPercent, type TileAnnotation } from './options';
import { ReviewPanel, type ReviewProps } from './review-panel';

/** Formats a cost in at most four characters, to fit above a tile. */
function formatCost(cost: number): string {
  return cost < 0.005 ? '≈0' : `−${cost.toFixed(cost < 0.995 ? 2 : 1).replace(/^0/, '')}`;
}

function toAnnotations({ options, reviewer }: ReviewedDecision, t: TFunction): TileAnnotation[] {
  return options.map(({ action, score, reason }, rank): TileAnnotation => {
    const cost = options[0].score - score;
    const danger = toPercent(reason.dealInChance);
    return {
      action,
      danger,
      score: rank === 0 ? '★' : reviewer && cost >= 1 ? formatTileScore(-cost) : formatCost(cost),
      grade: rank === 0 ? 'best' : gradeOfCost(cost, reviewer),
      ariaNotes: [
        rank === 0 ? t('advice.grades.best') : t('advice.cost', { cost: cost.toFixed(3) }),
        t('advice.danger', { percent: danger }),
      ],
    };
  });
}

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
        adviser && {
          seat,
          decisions: withStoredReview(transcript, seat, await adviser.review(transcript, seat)),
        },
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
    reviewer: decisions.at(0)?.reviewer,
    mistakes: disagreements.filter(isClear),
    minorDisagreements: disagreements.filter((decision) => !isClear(decision)),
    current: decisions.find(
      ({ round, event }) => round === position.round && event === position.frame + 1,
    ),
    onShow: ({ round, event }) => onMove({ round, frame: event - 1 }),
  };
  const marks = review.current ? toAnnotations(review.current, t) : [];
  return {
    isOffered,
    advice: <DecisionReview key={seat} {...review} />,
    hand: <AnnotatedHand model={model} marks={marks} played={review.current?.played} />,
    panel: <ReviewPanel {...review} />,
  };
}
