import type { ReactNode } from 'react';
import type { Rules } from '../../game/rules/options';
import { useText } from '../locales/text';
import { toPlayerInfos } from '../table/model';
import { formatSigned } from '../locales/format';
import { translateRuleValue } from '../locales/format';
import './game-list.css';

interface Props {
  readonly rules: Rules;
  readonly players: readonly string[];
  readonly results?: readonly number[] | null;
  /** Shown after the game's length: when it was opened, or its file name. */
  readonly origin: string;
  /** The card's buttons. */
  readonly children: ReactNode;
}

/** A game in a list of records. */
export function GameCard({ rules, players, results, origin, children }: Props): ReactNode {
  const { t } = useText();
  return (
    <li className="game-card">
      <ul>
        {toPlayerInfos(players, t).map(({ name }, seat) => (
          <li key={seat}>
            <bdi>{name}</bdi>
            {results && (
              <span data-sign={Math.sign(results[seat])}>{formatSigned(results[seat], 1)}</span>
            )}
          </li>
        ))}
      </ul>
      <p className="muted">
        {translateRuleValue(rules.length, t)} · <bdi>{origin}</bdi>
      </p>
      {children}
    </li>
  );
}
