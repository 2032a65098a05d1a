import type { ReactNode } from 'react';
import type { ReviewedDecision } from '../../bots/review/review';
import { changeText } from '../locales/numbers';
import { useText } from '../locales/text';
import type { RoundSummary } from '../table/scene';
import { ActionName, reasonText } from './advice-text';

const MOST_OPTIONS = 3;

/** The bot's best options, and the one that was played wherever it ranks. */
function Options({
  decision: { options, played },
}: {
  readonly decision: ReviewedDecision;
}): ReactNode {
  const text = useText();
  const shown = options.filter(({ action }, rank) => rank < MOST_OPTIONS || action === played);
  return (
    <ol className="options" aria-label={text.t('advice.options')}>
      {shown.map(({ action, score, reason }, rank) => (
        <li key={action} data-played={action === played}>
          <ActionName action={action} />
          {action === played && <em>{text.t('advice.played')}</em>}
          <b>{rank === 0 ? text.t('advice.best') : changeText(score - options[0].score, 3)}</b>
          <small>{reasonText(reason, text)}</small>
        </li>
      ))}
    </ol>
  );
}

interface Props {
  readonly decisions: number;
  /** The costliest first. */
  readonly disagreements: readonly ReviewedDecision[];
  readonly current: ReviewedDecision | undefined;
  readonly rounds: readonly RoundSummary[];
  readonly onShow: (decision: ReviewedDecision) => void;
}

export function ReviewPanel({
  decisions,
  disagreements,
  current,
  rounds,
  onShow,
}: Props): ReactNode {
  const { t, roundName } = useText();
  return (
    <section aria-label={t('advice.review')}>
      <h2>{t('advice.review')}</h2>
      <p className="muted">
        {t('advice.summary', { agreed: decisions - disagreements.length, decisions })}
      </p>
      {current && <Options decision={current} />}
      <ol className="rounds disagreements" aria-label={t('advice.disagreements')}>
        {disagreements.map((decision) => (
          <li key={`${decision.round} ${decision.event}`}>
            <button
              type="button"
              className="row"
              aria-current={decision === current}
              onClick={() => onShow(decision)}
            >
              <bdi className="muted">{roundName(rounds[decision.round])}</bdi>
              <ActionName action={decision.played} />
              <span>{changeText(-decision.cost, 3)}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
