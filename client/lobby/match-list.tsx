import { Bot } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isUnderWay, type PlayerGame } from '../../protocol/lobby';
import { LINKS } from '../app/routes';
import { Problem, Button } from '../common/controls';
import { useTask } from '../common/hooks';
import { formatPoints, formatSigned, useText } from '../locales/text';
import { Download } from '../results/download';
import { leaveMatch, loadTranscript } from './api';
import { formatSetup, hasFreeSeat, leavingTexts } from './match-info';
import { useOwnGames } from './own-games';

/** A row of a match list. The player's own games also have a seat and progress. */
interface ListedGame extends Partial<PlayerGame> {
  readonly match: PlayerGame['match'];
  /** Shown after the row's own buttons. */
  readonly extraAction?: ReactNode;
}

type RowAction = 'replay' | 'rematch' | 'return' | 'watch' | 'join';

function primaryActionFor({ match, playerID }: ListedGame): RowAction {
  if (match.gameover) return 'replay';
  if (playerID !== undefined) {
    if (!match.players[Number(playerID)].isHeld) return 'return';
    return match.ladderID ? 'join' : 'rematch';
  }
  return hasFreeSeat(match) ? 'join' : 'watch';
}

function Seats({ match: { players, gameover }, playerID }: ListedGame): ReactNode {
  const { t } = useText();
  const inOrder = gameover
    ? players.toSorted((a, b) => gameover.ranks[a.id] - gameover.ranks[b.id])
    : players;
  return (
    <ul className="seats">
      {inOrder.map(({ id, name, isBot, isProgram }) => (
        <li key={id} data-empty={name === undefined} data-own={String(id) === playerID}>
          {(isBot ?? isProgram) && <Bot role="img" aria-label={t('table.bot')} />}
          <bdi>{name ?? t('lobby.emptySeat')}</bdi>
          {gameover && (
            <span data-sign={Math.sign(gameover.results[id])}>
              {formatSigned(gameover.results[id], 1)}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

/** The player's score and the current round or, for a finished game, their place. */
function Standing({ match, playerID, progress }: PlayerGame): ReactNode {
  const { t, roundName } = useText();
  const rank = match.gameover?.ranks[Number(playerID)];
  const parts = progress
    ? [
        rank && t('lobby.place', { rank }),
        t('lobby.points', { score: formatPoints(progress.score) }),
        roundName(progress),
      ]
    : [t('room.title')];
  return (
    <p className="match-standing">
      {parts.filter(Boolean).join(' · ')}
      {match.unlisted && (
        <span className="badge quiet">
          {t(match.ladderID ? 'lobby.ladderGame' : 'lobby.unlisted')}
        </span>
      )}
      {match.suspendedAt && <span className="badge quiet">{t('lobby.suspended')}</span>}
      {match.players[Number(playerID)].isAutoplayed && (
        <span className="badge absent">{t('lobby.autoplayed')}</span>
      )}
    </p>
  );
}

function MatchRow(game: ListedGame): ReactNode {
  const { t, language } = useText();
  const { match, playerID } = game;
  const { matchID, players, gameover } = match;
  const [isGivenUp, setIsGivenUp] = useState(false);
  const { run, problem } = useTask();
  const { refresh } = useOwnGames();
  const giveUp = async (): Promise<void> => {
    await leaveMatch(matchID);
    setIsGivenUp(true);
    refresh();
  };

  const isOwn = playerID !== undefined;
  const isPlaying = !gameover && isUnderWay(players, match.awaitsHost);
  const [leave, confirmLeave] = leavingTexts(match, t);
  const action = primaryActionFor(game);
  const replay = LINKS.matchReplay(matchID) + (isOwn ? `?seat=${playerID}` : '');
  const time = new Date(gameover ? match.updatedAt : match.createdAt);
  return (
    <li className="match" inert={isGivenUp}>
      {isOwn && <Standing {...(game as PlayerGame)} />}
      <Seats {...game} />
      <p className="muted">
        <time dateTime={time.toISOString()}>
          {time.toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })}
        </time>
        {` · ${formatSetup(match, t)}`}
      </p>
      <div className="match-actions">
        <a
          className={action === 'replay' || action === 'watch' ? 'button' : 'button primary'}
          href={gameover ? replay : LINKS.room(matchID)}
        >
          {t(`lobby.${action}`)}
        </a>
        {isOwn && gameover && <Download name={matchID} load={() => loadTranscript(matchID)} />}
        {isOwn && isPlaying && (
          <Button onClick={() => confirm(confirmLeave) && run(giveUp)}>{leave}</Button>
        )}
        {isOwn && !gameover && !isPlaying && (
          <Button onClick={() => run(giveUp)}>{t('room.leave')}</Button>
        )}
        {game.extraAction}
      </div>
      {problem && <Problem cause={problem} />}
    </li>
  );
}

interface Props {
  readonly title: string;
  readonly emptyText: string;
  readonly games: readonly ListedGame[];
  /** Further rows are hidden behind a "Show all" button. */
  readonly initialRows?: number;
  /** Shown below the list. */
  readonly children?: ReactNode;
}

export function MatchList({ title, emptyText, games, initialRows, children }: Props): ReactNode {
  const { t } = useText();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? games : games.slice(0, initialRows);
  return (
    <section className="matches" aria-label={title}>
      <h2>{title}</h2>
      {games.length === 0 && <p className="empty">{emptyText}</p>}
      <ul>
        {shown.map((game) => (
          <MatchRow key={game.match.matchID} {...game} />
        ))}
      </ul>
      {shown.length < games.length && (
        <Button onClick={() => setShowsAll(true)}>
          {t('lobby.showAll', { matches: games.length })}
        </Button>
      )}
      {children}
    </section>
  );
}
