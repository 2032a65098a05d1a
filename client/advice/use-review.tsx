// A replay's review: the current decision beside the table, and the whole game in the side panel.
import type { TFunction } from 'i18next';
import { ChevronLeft, ChevronRight, Undo2, type LucideIcon } from 'lucide-react';
import { use, useCallback, useRef, useState, useEffect, type ReactNode } from 'react';
import { disagreementsIn } from '../../analysis/review/disagreements';
import type { ReviewedDecision } from '../../analysis/review/review';
import type { Transcript } from '../../records/record';
import { Problem, IconButton } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useKeys } from '../common/keys';
import { WithTerms } from '../guide/terms';
import { formatSigned, useText } from '../locales/text';
import type { ReplayPosition } from '../replay/timeline';
import { LineGraph } from '../results/line-graph';
import type { TableModel } from '../table/model';
import { AdviserContext } from './adviser';
import { MIN_COST, gradeOf, gradeOfCost, GRADES } from './classify';
import {
  ActionName,
  ReasonStats,
  ReasonText,
  toPercent,
  AnnotatedHand,
  type TileAnnotation,
} from './options';

const MAX_OPTIONS = 3;

interface ReviewProps {
  /** All reviewed decisions, in order of play. */
  readonly decisions: readonly ReviewedDecision[];
  /** Disagreements that cost at least `MIN_COST.slip`. Both lists are sorted by descending cost. */
  readonly mistakes: readonly ReviewedDecision[];
  readonly minorDisagreements: readonly ReviewedDecision[];
  readonly current: ReviewedDecision | undefined;
  readonly onShow: (decision: ReviewedDecision) => void;
}

function Summary({ decisions }: ReviewProps): ReactNode {
  const { t } = useText();
  const count = (grade: string): number => decisions.filter((one) => gradeOf(one) === grade).length;
  const cost = decisions.reduce((sum, decision) => sum + decision.cost, 0).toFixed(2);
  return (
    <>
      <p className="muted">
        {t('advice.summary', { agreed: count('best'), decisions: decisions.length })}{' '}
        <WithTerms text={t('advice.total', { cost })} />
      </p>
      <dl className="grades">
        {GRADES.map((grade) => (
          <div key={grade} data-grade={grade}>
            <dt>{t(`advice.grades.${grade}`)}</dt>
            <dd>{count(grade)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/**
 * Plots the expected place after each played action. An option's score is the expected number of
 * opponents that the player finishes above, so place = seats - score.
 */
function PlaceGraph({ decisions, mistakes, current, onShow }: ReviewProps): ReactNode {
  const { t, roundSign } = useText();
  if (decisions.length < 2) return null;
  const { seats } = decisions[0].view.table.rules;
  const places = decisions.map(({ options, cost }) =>
    Math.min(seats, Math.max(1, seats - (options[0].score - cost))),
  );
  const labels = decisions.map(({ round, view }, index) =>
    round === decisions[index - 1]?.round ? '' : roundSign(view.table),
  );
  return (
    <div className="place-graph">
      <span className="caption">{t('advice.graph')}</span>
      <LineGraph
        title={t('advice.graph')}
        size={[250, 110]}
        series={[places]}
        range={[seats, 1]}
        format={(place) => (Number.isInteger(place) ? String(place) : '')}
        labels={labels}
      >
        {(x, y) => (
          <>
            {current && <path className="now" d={`M${x(decisions.indexOf(current))} 4V92`} />}
            {mistakes.toReversed().map((mistake) => {
              const index = decisions.indexOf(mistake);
              return (
                <circle
                  key={index}
                  cx={x(index)}
                  cy={y(places[index])}
                  data-grade={gradeOf(mistake)}
                  r={GRADES.indexOf(gradeOf(mistake)) + 0.5}
                  onClick={() => onShow(mistake)}
                />
              );
            })}
          </>
        )}
      </LineGraph>
    </div>
  );
}

interface ListProps extends ReviewProps {
  readonly listed: readonly ReviewedDecision[];
  readonly label: string;
}

function DecisionList({ listed, label, current, onShow }: ListProps): ReactNode {
  const { t, roundName } = useText();
  const list = useRef<HTMLOListElement>(null);
  // Centres the current decision in the list, unless the pointer is over the list.
  useEffect(() => {
    const element = list.current!;
    const row = element.querySelector<HTMLElement>('[aria-current=true]');
    if (!row || element.matches(':hover')) return;
    element.scrollTop = row.offsetTop - (element.clientHeight - row.clientHeight) / 2;
  }, [current]);
  return (
    <ol ref={list} className="rounds disagreements" aria-label={label}>
      {listed.map((decision) => (
        <li key={`${decision.round} ${decision.event}`}>
          <button
            type="button"
            className="row flex-row"
            aria-current={decision === current}
            onClick={() => onShow(decision)}
          >
            <bdi className="muted">{roundName(decision.view.table)}</bdi>
            <ActionName action={decision.played} />
            <span data-grade={gradeOf(decision)}>
              <span className="visually-hidden">{t(`advice.grades.${gradeOf(decision)}`)}</span>
              {formatSigned(-decision.cost, 3)}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

/** The bot's top options, plus the played action whatever its rank. */
function Options({ options, played, view }: ReviewedDecision): ReactNode {
  const { t } = useText();
  const shown = options.filter(({ action }, rank) => rank < MAX_OPTIONS || action === played);
  return (
    <ol className="options" aria-label={t('advice.options')}>
      {shown.map(({ action, score, reason }, rank) => (
        <li key={action} className="wrap-row" data-played={action === played}>
          <ActionName action={action} />
          {action === played && <em>{t('advice.played')}</em>}
          <b>{rank === 0 ? t('advice.grades.best') : formatSigned(score - options[0].score, 3)}</b>
          <small>
            <ReasonText reason={reason} view={view} />
          </small>
        </li>
      ))}
    </ol>
  );
}

/** The whole game's review. The options come last, so that their height does not move the lists. */
function ReviewPanel(review: ReviewProps): ReactNode {
  const { t } = useText();
  const { mistakes, minorDisagreements, current } = review;
  const minorLabel = t('advice.small', { cost: MIN_COST.slip, total: minorDisagreements.length });
  return (
    <section className="review grid-stack" aria-label={t('advice.review')}>
      <h2>{t('advice.review')}</h2>
      <Summary {...review} />
      <PlaceGraph {...review} />
      <DecisionList {...review} listed={mistakes} label={t('advice.disagreements')} />
      {minorDisagreements.length > 0 && (
        <details>
          <summary>{minorLabel}</summary>
          <DecisionList {...review} listed={minorDisagreements} label={minorLabel} />
        </details>
      )}
      <p className="muted">
        <WithTerms text={t('advice.legend')} />
      </p>
      {current && <Options {...current} />}
    </section>
  );
}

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
        ? arrow(Undo2, t('replay.backToMistake', { number: visited + 1 }), previous)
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
  const grade = gradeOf(decision);
  const chosen = options.find(({ action }) => action === played)!;
  return (
    <>
      <p className="advice-head wrap-row">
        <b className="grade" data-grade={grade}>
          {t(`advice.grades.${grade}`)} {grade !== 'best' && formatSigned(-cost, 3)}
        </b>
        <span className="versus flex-row">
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
          <p className="advice-head wrap-row">
            <em>{t('advice.played')}</em> <ActionName action={played} />
          </p>
          <ReasonStats reason={chosen.reason} />
        </div>
      )}
    </>
  );
}

function DecisionReview(review: ReviewProps): ReactNode {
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

function toAnnotations(options: ReviewedDecision['options'], t: TFunction): TileAnnotation[] {
  return options.map(({ action, score, reason }, rank): TileAnnotation => {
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
    onShow: ({ round, event }) => onMove({ round, frame: event - 1 }),
  };
  const marks = toAnnotations(review.current?.options ?? [], t);
  return {
    isOffered,
    advice: <DecisionReview key={seat} {...review} />,
    hand: <AnnotatedHand model={model} marks={marks} played={review.current?.played} />,
    panel: <ReviewPanel {...review} />,
  };
}
