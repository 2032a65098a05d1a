// The page of one match: the waiting room, then the table, then the final ranking.
import { Flag } from 'lucide-react';
import { use, useCallback, useEffect, useState, type ReactNode } from 'react';
import { isPerson, isPlayingPerson, type PublicSeat } from '../../protocol/lobby';
import { AdviserContext } from '../advice/adviser';
import { FullScreen, Page, PendingPage } from '../app/page';
import { LINKS, navigate } from '../app/routes';
import { Cause, Notice, Button, LabelledButton } from '../common/controls';
import { useLoaded, useTask, useTimeout } from '../common/hooks';
import type { ErrorInfo } from '../locales/errors';
import { translateError, useText } from '../locales/text';
import { Board } from '../play/board';
import { roundSummaries } from '../replay/timeline';
import { Download } from '../results/download';
import { leaveMatch, loadTranscript, playAgain, requestAsSeat } from './api';
import { DeviceButton, usePlayerName } from './identity';
import { isDeserted, leavingTexts } from './match-info';
import { useRoom, type RoomHandle, type RoomProps } from './use-room';

/** How long the "played for you" notice stays after the player's next decision. */
const PLAYED_FOR_MILLISECONDS = 8000;
const PROBLEM_MILLISECONDS = 6000;
const RETRY_MILLISECONDS = 2000;

function PlayedForNotice({ room }: Pick<RoomProps, 'room'>): ReactNode {
  const { t } = useText();
  useTimeout(room.dismissPlayedFor, room.live.G.playedFor ? null : PLAYED_FOR_MILLISECONDS);
  return (
    <div className="notice info" role="alert">
      {t(room.hasTimedOut ? 'play.timedOut' : 'room.playedFor', { decisions: room.playedFor })}
      <Button onClick={room.dismissPlayedFor}>{t('close')}</Button>
    </div>
  );
}

/** Appears when an untimed game has waited for somebody else for too long. */
function StallNotice({ room }: Pick<RoomProps, 'room'>): ReactNode {
  const { t } = useText();
  const { seat, idleSeconds } = room.visit;
  const [stage, setStage] = useState<'waiting' | 'stalled' | 'hurried'>('waiting');
  useTimeout(() => setStage('stalled'), stage === 'stalled' ? null : 1000 * idleSeconds);
  const { run, isBusy, problem } = useTask();
  const hurry = (): Promise<void> => requestAsSeat(seat!, 'hurry').then(() => setStage('hurried'));
  if (stage === 'waiting') return null;
  return (
    <div className="notice info" role="status">
      {problem ? <Cause cause={problem} /> : t(`room.${stage}`)}
      {stage === 'stalled' && (
        <Button disabled={isBusy} onClick={() => run(hurry)}>
          {t('room.hurry')}
        </Button>
      )}
    </div>
  );
}

function LostSeatNotice({ reason }: { readonly reason: 'left' | 'removed' }): ReactNode {
  const { t } = useText();
  const [isClosed, setIsClosed] = useState(false);
  if (isClosed) return null;
  return (
    <div className="notice info" role="status">
      {t(`room.leads.${reason}`)}
      <Button onClick={() => setIsClosed(true)}>{t('close')}</Button>
    </div>
  );
}

/** Shows the most important notice over the table. `Board` shows the offline notice itself. */
function TableNotice({
  room,
  problem,
}: {
  room: RoomProps['room'];
  problem?: ErrorInfo;
}): ReactNode {
  const { t, language } = useText();
  const [expired, setExpired] = useState<ErrorInfo>();
  useTimeout(() => setExpired(problem), problem ? PROBLEM_MILLISECONDS : null, problem);
  const { G, matchData } = room.live;
  const { match, seat, lostSeat } = room.visit;
  if (problem && problem !== expired) {
    return <Notice>{translateError(problem, language) ?? t('sorry')}</Notice>;
  }
  if (room.refusal) return <Notice>{t(`refusals.${room.refusal}`)}</Notice>;
  if (G.table.step === 'over' && room.playedFor === 0) return null;
  if (seat && room.playedFor > 0) return <PlayedForNotice room={room} />;
  if (lostSeat) return <LostSeatNotice reason={lostSeat} />;
  // In an untimed game, only "Stop waiting" puts a clock on a turn or a call.
  const isHurried = !match.setupData.clock && G.clock && G.mustAct && !G.table.result;
  if (isHurried || isDeserted(matchData)) {
    return (
      <p className="notice info" role="status">
        {t(isHurried ? 'room.yourClock' : 'room.deserted')}
      </p>
    );
  }
  const canStall = seat && !match.setupData.clock && matchData.filter(isPlayingPerson).length > 1;
  return canStall && !G.mustAct && <StallNotice key={G.table.decision} room={room} />;
}

/** Shows "Your move" in the tab's title, for a player who has switched to another tab. */
function useTurnAlertInTitle(isOwnTurn: boolean): void {
  const { t } = useText();
  useEffect(() => {
    if (!isOwnTurn) return undefined;
    document.title = t('room.awaited');
    return () => void (document.title = t('brand'));
  }, [isOwnTurn, t]);
}

const asBotIfProgram = (seat: PublicSeat): PublicSeat => ({
  ...seat,
  isBot: seat.isBot ?? seat.isProgram,
});

function MatchTable({ room, leave, chat }: RoomProps & { readonly chat: ReactNode }): ReactNode {
  const { t } = useText();
  const name = usePlayerName();
  // A rated game offers no hints.
  const adviser = use(AdviserContext);
  const { run, isBusy, problem } = useTask();
  const { visit, live, isOffline } = room;
  const { match, seat } = visit;
  const { matchID } = match;
  const { G, ctx, moves, playerID, matchData } = live;
  const isOver = G.table.step === 'over';
  // The record also has the rounds that were played before this page was opened.
  const { value: rounds } = useLoaded(
    useCallback(
      async () => (isOver ? roundSummaries(await loadTranscript(matchID)) : undefined),
      [isOver, matchID],
    ),
  );

  const hasOtherHumans = matchData.filter(isPerson).length > 1;
  useTurnAlertInTitle(hasOtherHumans && G.mustAct && !isOffline);

  const [leaveLabel, confirmLeave] = leavingTexts({ ...match, players: matchData }, t);
  const leaveButton = seat && !isOver && (
    <LabelledButton
      className={hasOtherHumans ? 'button' : 'tool'}
      icon={Flag}
      label={leaveLabel}
      onClick={() => confirm(confirmLeave) && run(leave)}
    />
  );
  // A phone's toolbar has room for two buttons.
  const panel = hasOtherHumans && leaveButton && <div>{leaveButton}</div>;
  const tools = (
    <>
      {hasOtherHumans && chat}
      {seat && <DeviceButton className="tool" matchID={matchID} />}
      {!hasOtherHumans && leaveButton}
    </>
  );
  const endLinks = (
    <>
      <Download name={matchID} load={() => loadTranscript(matchID)} />
      <a className="button" href={LINKS.matchReplay(matchID)}>
        {t('lobby.replay')}
      </a>
      {match.ladderID && (
        <a className="button primary" href={LINKS.ladder(match.ladderID)}>
          {t('lobby.standings')}
        </a>
      )}
      {seat && !match.ladderID && (
        <Button
          primary
          disabled={isBusy}
          onClick={() => run(async () => navigate(LINKS.room(await playAgain(seat, name))))}
        >
          {t('results.playAgain')}
        </Button>
      )}
    </>
  );
  return (
    <FullScreen>
      <div className="match-table" data-offline={isOffline}>
        <AdviserContext value={match.ladderID ? null : adviser}>
          <Board
            {...{ G, ctx, moves, playerID, matchID, rounds, tools, panel, endLinks }}
            matchData={match.ladderID ? matchData.map(asBotIfProgram) : matchData}
            isConnected={!isOffline}
            exit={match.ladderID ? LINKS.ladder(match.ladderID) : LINKS.home}
          />
        </AdviserContext>
      </div>
      {!isOffline && <TableNotice room={room} problem={problem} />}
    </FullScreen>
  );
}

function UnavailableRoom({ room }: { room: RoomHandle }): ReactNode {
  const { t } = useText();
  const isGone = room.fatalRefusal === 'noMatch' || room.fatalRefusal === 'roomClosed';
  return (
    <Page title={t('room.unavailable')}>
      <p className="lead" role="alert">
        {t(`refusals.${room.fatalRefusal!}`)}
      </p>
      <div className="start">
        <a className="button primary" href={LINKS.home}>
          {t('room.toLobby')}
        </a>
        {!isGone && <Button onClick={room.reloadSeat}>{t('room.tryAgain')}</Button>}
      </div>
    </Page>
  );
}

export function RoomPage({ id }: { readonly id: string }): ReactNode {
  const { t } = useText();
  const room = useRoom(id);
  // The socket may report that the room has closed before the leave request returns.
  const [isLeaving, setIsLeaving] = useState(false);
  const leave = async (): Promise<void> => {
    setIsLeaving(true);
    await leaveMatch(id).catch((error: unknown) => {
      setIsLeaving(false);
      throw error;
    });
    navigate(LINKS.home);
  };

  const { visit, live, isOffline, refusal } = room;
  const isShared = live && (!live.hasStarted || live.matchData.filter(isPerson).length > 1);
  const { value: shared, problem } = useLoaded(
    useCallback(async () => (isShared ? import('./shared-room') : undefined), [isShared]),
    (latest) => (latest.problem ? RETRY_MILLISECONDS : null),
  );
  if (room.fatalRefusal && !isLeaving) return <UnavailableRoom room={room} />;
  const props = visit && live && { room: { ...room, visit, live }, leave };
  if (props && live.hasStarted) {
    return <MatchTable {...props} chat={shared && <shared.TableChat room={props.room} />} />;
  }
  const notice = isOffline ? t('offline') : refusal && t(`refusals.${refusal}`);
  return (
    <>
      {props && shared ? <shared.WaitingRoom {...props} /> : <PendingPage problem={problem} />}
      {notice && <Notice>{notice}</Notice>}
    </>
  );
}
