// A match on the server: its waiting room, then its table, then its ranking.
import { Client, type BoardProps } from 'boardgame.io/react';
import { useCallback, useState, type ReactNode } from 'react';
import type { RiichiState } from '../../game/bgio/state';
import { riichiInPlay } from '../../game/riichi';
import { FullScreen, Waiting } from '../app/page';
import { LINKS, navigate } from '../app/routes';
import { Notice } from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { useText } from '../locales/text';
import { Board } from '../play/board';
import { summariesOf } from '../replay/timeline';
import { Download } from '../results/download';
import { hasStarted, loadMatch, loadTranscript, playAgain, type Match } from './api';
import { connection } from './connection';
import { usePlayerName } from './name-field';
import { useSeatIn, type HeldSeat } from './seats';
import { WaitingRoom } from './waiting-room';

interface RoomProps {
  readonly match: Match;
  readonly seat: HeldSeat | undefined;
}

function EndLinks({ match, seat }: RoomProps): ReactNode {
  const { t } = useText();
  const name = usePlayerName();
  const { run, isBusy, problem } = useTask();
  const again = async (): Promise<void> => navigate(LINKS.room(await playAgain(seat!, name)));
  return (
    <>
      <Download name={match.matchID} load={() => loadTranscript(match.matchID)} />
      <a className="button" href={LINKS.matchReplay(match.matchID)}>
        {t('lobby.replay')}
      </a>
      {seat && (
        <button
          type="button"
          className="button primary"
          disabled={isBusy}
          onClick={() => run(again)}
        >
          {t('results.playAgain')}
        </button>
      )}
      {problem && <Notice>{problem}</Notice>}
    </>
  );
}

function Room({ match, seat, ...client }: BoardProps<RiichiState> & RoomProps): ReactNode {
  const { t } = useText();
  const { G, ctx, moves, playerID, matchData = [], isConnected } = client;
  const isOver = G.table.step === 'over';
  // The record has the rounds from before this page was opened too.
  const { value: rounds } = useLoaded(
    useCallback(
      async () => (isOver ? summariesOf(await loadTranscript(match.matchID)) : undefined),
      [isOver, match],
    ),
  );
  if (!hasStarted(matchData)) {
    return (
      <>
        <WaitingRoom match={match} players={matchData} seat={seat} />
        {!isConnected && <Notice>{t('offline')}</Notice>}
      </>
    );
  }
  return (
    <FullScreen>
      <Board
        {...{ G, ctx, moves, playerID, matchData, isConnected, rounds }}
        matchID={match.matchID}
        exit={LINKS.home}
        endLinks={<EndLinks match={match} seat={seat} />}
      />
    </FullScreen>
  );
}

function ConnectedRoom({ match, seat }: RoomProps): ReactNode {
  const { t } = useText();
  const [refusal, setRefusal] = useState<string | null>(null);
  const [RoomClient] = useState(() =>
    Client<RiichiState, BoardProps<RiichiState> & RoomProps>({
      game: riichiInPlay(null),
      board: Room,
      loading: Waiting,
      multiplayer: connection(setRefusal),
      debug: false,
    }),
  );
  return (
    <>
      <RoomClient
        matchID={match.matchID}
        playerID={seat?.playerID}
        credentials={seat?.credentials}
        match={match}
        seat={seat}
      />
      {refusal && <Notice>{t('room.refused', { reason: refusal })}</Notice>}
    </>
  );
}

export function RoomPage({ id }: { readonly id: string }): ReactNode {
  const { t } = useText();
  const seat = useSeatIn(id);
  const { value: match, problem } = useLoaded(useCallback(() => loadMatch(id), [id]));
  if (!match) return <Waiting title={t('room.unavailable')} problem={problem} />;
  return <ConnectedRoom key={seat?.credentials} match={match} seat={seat} />;
}
