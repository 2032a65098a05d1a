// Explains why a game ends when it does, and how its scores become results.
import type { ReactNode } from 'react';
import { finalOutcome, okaFor, umaFor } from '../../game/engine/outcome';
import { WINDS_IN_GAME } from '../../game/engine/progression';
import type { Table } from '../../game/engine/state';
import { DEPOSIT } from '../../game/engine/table-effects';
import type { Rules } from '../../game/rules/options';
import { WithTerms } from '../guide/terms';
import { formatSigned, useText, type Text } from '../locales/text';
import type { TableModelProps } from '../table/model';

function isExtraWind({ length }: Rules, wind: number): boolean {
  return length !== 'one-round' && wind >= WINDS_IN_GAME[length];
}

function describeResults(table: Readonly<Table>, { t }: Text): string {
  const { returnScore: base, seats, resultRounding } = table.rules;
  const { scores, ranks } = finalOutcome(table);
  const uma = umaFor(scores, table.rules);
  const oka = okaFor(scores, table.rules) / 1000;
  const format = (bonus: number): string => formatSigned(bonus, Number.isInteger(bonus) ? 0 : 1);
  const parts = [
    t(resultRounding === 'none' ? 'results.notes.result' : 'results.notes.rounded', { base }),
    uma.some(Boolean) && t('results.notes.uma', { uma: uma.map(format).join(t('comma')) }),
    oka !== 0 && t('results.notes.oka', { oka: format(oka) }),
    new Set(ranks).size < seats && t('results.notes.shared'),
    t('results.notes.end'),
  ];
  return parts.filter(Boolean).join('');
}

export function RankingNotes({ model: { table, people } }: TableModelProps): ReactNode {
  const text = useText();
  const { t, roundName } = text;
  const { rules, players, wind, sticks } = table;
  const bust = people.filter((_, seat) => rules.bust && players[seat].score < 0);
  const last = { wind: WINDS_IN_GAME[rules.length] - 1, dealer: rules.seats - 1 };
  return (
    <ul className="result-notes muted">
      {isExtraWind(rules, wind) && (
        <li>{t('results.notes.extended', { target: rules.targetScore, last: roundName(last) })}</li>
      )}
      {bust.length > 0 && (
        <li>{t('results.notes.bust', { names: bust.map(({ name }) => name).join(t('comma')) })}</li>
      )}
      {sticks > 0 && (
        <li>
          <WithTerms text={t('results.notes.sticks', { points: sticks * DEPOSIT })} />
        </li>
      )}
      <li>
        <WithTerms text={describeResults(table, text)} />
      </li>
    </ul>
  );
}

/** Says why the game goes on, below the result of what would have been its last round. */
export function ExtensionNote({ model: { table } }: TableModelProps): ReactNode {
  const { t } = useText();
  const { rules, wind, result } = table;
  if (!result?.next || isExtraWind(rules, wind) || !isExtraWind(rules, result.next.wind)) {
    return null;
  }
  return (
    <p className="result-notes">{t('results.notes.extending', { target: rules.targetScore })}</p>
  );
}
