import type { ReactNode } from 'react';
import type { DecisionNote, ScoredOption } from '../../records/notes';
import { useText } from '../locales/text';
import type { TableModelProps } from '../table/model';
import { ActionName, AnnotatedHand, type TileAnnotation } from './options';

const sortedOptions = ({ options = [] }: DecisionNote): ScoredOption[] =>
  options.toSorted((a, b) => b.score - a.score);

/** Bots score on any scale, so the format is compact. A tile fits about four characters. */
function formatOptionScore(score: number, digits: number): string {
  const options = { notation: 'compact', maximumSignificantDigits: digits } as const;
  return score.toLocaleString('en', options).replace('-', '−');
}

interface BotNotesProps extends TableModelProps {
  /** The notes of the decisions at the current replay position. */
  readonly notes: readonly DecisionNote[];
}

/** The notes and scored options that bots attached to their decisions. */
export function BotNotes({ model, notes }: BotNotesProps): ReactNode {
  const { t } = useText();
  return (
    <section className="advice bot-notes" aria-label={t('advice.notes')} tabIndex={0}>
      {notes.length === 0 && <p className="muted">{t('advice.noNote')}</p>}
      {notes.map((decision) => (
        <div key={decision.seat}>
          <p className="advice-head wrap-row">
            <bdi className="label">{model.people[decision.seat].name}</bdi>
            <ActionName action={decision.action} />
          </p>
          {decision.note && <p className="reason">{decision.note}</p>}
          <ol className="options" aria-label={t('advice.options')}>
            {sortedOptions(decision).map(({ action, score, note }, index) => (
              <li key={index} className="flex-row" data-played={action === decision.action}>
                <ActionName action={action} />
                <b>{formatOptionScore(score, 4)}</b>
                {note && <small>{note}</small>}
              </li>
            ))}
          </ol>
        </div>
      ))}
    </section>
  );
}

export function ScoredHand({ model, notes }: BotNotesProps): ReactNode {
  const { t } = useText();
  const own = notes.find(({ seat }) => seat === model.viewer);
  const marks = (own ? sortedOptions(own) : []).map(({ action, score }, rank): TileAnnotation => ({
    action,
    score: formatOptionScore(score, 2).replace(/^(−?)0\./, '$1.'),
    grade: rank === 0 ? 'best' : undefined,
    ariaNotes: [t('advice.score', { score: formatOptionScore(score, 4) })],
  }));
  return <AnnotatedHand model={model} marks={marks} played={own?.action} />;
}
