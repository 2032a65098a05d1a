import { Bot } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { LINKS } from '../app/routes';
import { Problem } from '../common/controls';
import { useTask } from '../common/hooks';
import { changeText } from '../locales/numbers';
import { useText } from '../locales/text';
import { hasStarted, leaveSeat, type Match } from './api';
import { setupText } from './match-text';
import { seatIn } from './seats';

const SHOWN_AT_FIRST = 5;

function verbFor(
  { gameover, players }: Match,
  isMine: boolean,
): 'replay' | 'return' | 'watch' | 'join' {
  if (gameover) return 'replay';
  if (isMine) return 'return';
  return hasStarted(players) ? 'watch' : 'join';
}

function MatchRow({ match }: { readonly match: Match }): ReactNode {
  const { t, language } = useText();
  const { matchID, players, gameover, updatedAt } = match;
  const seat = seatIn(matchID);
  const isMine = seat !== undefined;
  const [isLeft, setIsLeft] = useState(false);
  const { run, problem } = useTask();
  if (isLeft) return null;

  const giveUp = async (): Promise<void> => {
    await leaveSeat(seat!);
    setIsLeft(true);
  };
  const verb = verbFor(match, isMine);
  const inOrder = gameover
    ? players.toSorted((a, b) => gameover.ranks[a.id] - gameover.ranks[b.id])
    : players;
  const ended = new Date(updatedAt).toLocaleString(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return (
    <li className="match">
      <ul className="seats">
        {inOrder.map(({ id, name, isBot }) => (
          <li key={id} data-empty={name === undefined}>
            {isBot && <Bot role="img" aria-label={t('table.bot')} />}
            <bdi>{name ?? t('lobby.emptySeat')}</bdi>
            {gameover && (
              <span data-sign={Math.sign(gameover.results[id])}>
                {changeText(gameover.results[id], 1)}
              </span>
            )}
          </li>
        ))}
      </ul>
      <p className="muted">
        {setupText(match, t)}
        {gameover && ` · ${ended}`}
        {isMine && match.setupData.solo && !gameover && (
          <button
            type="button"
            className="give-up"
            onClick={() => confirm(t('lobby.confirmGiveUp')) && run(giveUp)}
          >
            {t('lobby.giveUp')}
          </button>
        )}
      </p>
      {problem && <Problem title={t('room.failed')} cause={problem} />}
      <a
        className={verb === 'return' || verb === 'join' ? 'button primary' : 'button'}
        href={gameover ? LINKS.matchReplay(matchID) : LINKS.room(matchID)}
      >
        {t(`lobby.${verb}`)}
      </a>
    </li>
  );
}

interface Props {
  readonly title: string;
  readonly whenEmpty: string;
  readonly matches: readonly Match[];
}

export function MatchList({ title, whenEmpty, matches }: Props): ReactNode {
  const { t } = useText();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? matches : matches.slice(0, SHOWN_AT_FIRST);
  return (
    <section className="matches" aria-label={title}>
      <h2>{title}</h2>
      {matches.length === 0 && <p className="empty">{whenEmpty}</p>}
      <ul>
        {shown.map((match) => (
          <MatchRow key={match.matchID} match={match} />
        ))}
      </ul>
      {shown.length < matches.length && (
        <button type="button" className="button" onClick={() => setShowsAll(true)}>
          {t('lobby.showAll', { matches: matches.length })}
        </button>
      )}
    </section>
  );
}
