// The review of a whole game, in a replay's side panel.
import { useEffect, useRef, type ReactNode } from 'react';
import { distinctOptions } from '../../analysis/explanation/comparison';
import { findMistakes } from '../../analysis/review/mistakes';
import type { ReviewedDecision } from '../../analysis/review/review';
import { WithTerms } from '../guide/terms';
import { formatSigned, useText } from '../locales/text';
import { LineGraph } from '../results/line-graph';
import { GRADES, MIN_COST, gradeOf } from './classify';
import { OptionText } from './explanations';
import { ActionName } from './options';

const MAX_OPTIONS = 3;

export interface ReviewProps {
  /** All reviewed decisions, in order of play. */
  readonly decisions: readonly ReviewedDecision[];
  /** The engine whose review the record stores. Its costs are not in places, so have no grades. */
  readonly reviewer?: string;
  /** Disagreements beyond the margin of error. Both lists are sorted by descending cost. */
  readonly mistakes: readonly ReviewedDecision[];
  readonly minorDisagreements: readonly ReviewedDecision[];
  readonly current: ReviewedDecision | undefined;
  readonly onShow: (decision: ReviewedDecision) => void;
}

export function Agreement({ decisions, reviewer = 'NeuralBot' }: ReviewProps): ReactNode {
  const { t } = useText();
  const agreed = decisions.filter((decision) => gradeOf(decision) === 'best').length;
  return t('advice.summary', { reviewer, agreed, decisions: decisions.length });
}

function Summary(review: ReviewProps): ReactNode {
  const { t } = useText();
  const { decisions, reviewer } = review;
  const count = (grade: string): number => decisions.filter((one) => gradeOf(one) === grade).length;
  const cost = findMistakes(decisions)
    .reduce((sum, mistake) => sum + mistake.cost, 0)
    .toFixed(2);
  return (
    <>
      <p className="muted">
        <Agreement {...review} />{' '}
        <WithTerms text={t(reviewer ? 'advice.ownTotal' : 'advice.total', { cost })} />
      </p>
      {!reviewer && (
        <dl className="grades">
          {GRADES.map((grade) => (
            <div key={grade} data-grade={grade}>
              <dt>{t(`advice.grades.${grade}`)}</dt>
              <dd>{count(grade)}</dd>
            </div>
          ))}
        </dl>
      )}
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
                  r={GRADES.findIndex((grade) => grade === gradeOf(mistake)) + 0.5}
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
  const shown = distinctOptions(options, played).filter(
    ({ action }, rank) => rank < MAX_OPTIONS || action === played,
  );
  return (
    <ol className="options" aria-label={t('advice.options')}>
      {shown.map((option, rank) => (
        <li key={option.action} className="wrap-row" data-played={option.action === played}>
          <ActionName action={option.action} />
          {option.action === played && <em>{t('advice.played')}</em>}
          <b>
            {rank === 0
              ? t('advice.grades.best')
              : formatSigned(option.score - options[0].score, 3)}
          </b>
          <small>
            <OptionText view={view} option={option} />
          </small>
        </li>
      ))}
    </ol>
  );
}

/** The whole game's review. The options come last, so that their height does not move the lists. */
export function ReviewPanel(review: ReviewProps): ReactNode {
  const { t } = useText();
  const { reviewer, mistakes, minorDisagreements, current } = review;
  const minorLabel = t('advice.small', { cost: MIN_COST.slip, total: minorDisagreements.length });
  return (
    <section className="review grid-stack" aria-label={t('advice.review')}>
      <h2>{t('advice.review')}</h2>
      <Summary {...review} />
      {!reviewer && <PlaceGraph {...review} />}
      <DecisionList {...review} listed={mistakes} label={t('advice.disagreements')} />
      {!reviewer && minorDisagreements.length > 0 && (
        <details>
          <summary>{minorLabel}</summary>
          <DecisionList {...review} listed={minorDisagreements} label={minorLabel} />
        </details>
      )}
      <p className="muted">
        <WithTerms text={t(reviewer ? 'advice.ownLegend' : 'advice.legend')} />
      </p>
      {current && <Options {...current} />}
    </section>
  );
}
