import type { ReactNode } from 'react';
import type { Rules } from '../../game/rules/options';
import { changeText } from '../locales/numbers';
import { ruleValueText } from '../locales/rule-text';
import { useText } from '../locales/text';
import { peopleNamed } from '../table/scene';
import './game-list.css';

interface Props {
  readonly rules: Rules;
  readonly players: readonly string[];
  readonly results?: readonly number[] | null;
  /** After the game's length: when it was opened, or the name of its file. */
  readonly origin: string;
  /** Its buttons. */
  readonly children: ReactNode;
}

/** A game in a list of records. */
export function GameCard({ rules, players, results, origin, children }: Props): ReactNode {
  const { t } = useText();
  return (
    <li className="game-card">
      <ul>
        {peopleNamed(players, t).map(({ name }, seat) => (
          <li key={seat}>
            <bdi>{name}</bdi>
            {results && (
              <span data-sign={Math.sign(results[seat])}>{changeText(results[seat], 1)}</span>
            )}
          </li>
        ))}
      </ul>
      <p className="muted">
        {ruleValueText(rules.length, t)} · <bdi>{origin}</bdi>
      </p>
      {children}
    </li>
  );
}
