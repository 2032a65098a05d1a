// The page for `riichi play -v`, `riichi replay -v` and the `Gui` player.
import { useMemo, useState, type ReactNode } from 'react';
import { seatsOf, type Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { walkEvents } from '../../records/walk-events';
import { FullScreen, PendingPage } from '../app/page';
import { Notice } from '../common/controls';
import { Button } from '../common/elements';
import { useTimeout } from '../common/hooks';
import { prefersReducedMotion } from '../common/settings';
import { useText } from '../locales/text';
import { PlayerTable } from '../play/player-table';
import { RoutedReplay } from '../replay/replay-page';
import { EVENT_DURATION_MS, roundSummaries } from '../replay/timeline';
import { Wall } from '../replay/wall';
import { Download } from '../results/download';
import { isSameRound, toPlayerInfos, summariseRound } from '../table/model';
import { channelPath, sendAction, useGameStream, type GameStream } from './game-stream';

/** The views by seat after `count` events. A seat whose hand this page may not show has none. */
function viewsAfter({ start, events }: GameStream, count: number): (SeatView | undefined)[] {
  const seats = seatsOf(start.rules);
  const visibleSeats = start.isOpen ? seats : [start.seat!];
  const views = [...walkEvents(start.rules, events.slice(0, count), visibleSeats)].at(-1)!.after;
  return seats.map((seat) => views.find((view) => view.seat === seat));
}

interface SeatedTableProps {
  readonly channel: string;
  readonly stream: GameStream;
  readonly seat: Seat;
  readonly endLinks: ReactNode;
}

/** Bots move instantly, so the page plays their events back one by one until it has caught up. */
function SeatedTable({ channel, stream, seat, endLinks }: SeatedTableProps): ReactNode {
  const { start, events, transcript, pendingDecision, initialEventCount } = stream;
  const { t } = useText();
  const [shown, setShown] = useState(0);
  const count = prefersReducedMotion() ? events.length : Math.max(shown, initialEventCount, 1);
  const latest = events[count - 1];
  // No pause is needed after an event on which the player has already spent their own time.
  const isOwn =
    latest.type === 'result' ||
    ('seat' in latest && latest.seat === seat && latest.type !== 'discard');
  useTimeout(
    () => setShown(count + 1),
    count < events.length ? (isOwn ? 0 : EVENT_DURATION_MS[latest.type]) : null,
    count,
  );

  const views = useMemo(() => viewsAfter(stream, count), [stream, count]);
  const own = views[seat]!;
  const { table } = own;
  const view = useMemo(
    () => ({ ...own, mustAct: own.table.decision === pendingDecision }),
    [own, pendingDecision],
  );
  const known = roundSummaries(transcript);
  const round = known.findIndex((summary) => isSameRound(summary, table));
  const model = {
    table,
    hands: views.map((other) => other?.hand ?? null),
    people: toPlayerInfos(start.players, t).map((person, other) => ({
      ...person,
      isBot: start.bots.includes(other),
    })),
    viewer: seat,
    rounds: [...known.slice(0, round < 0 ? undefined : round), summariseRound(table)],
  };
  return (
    <PlayerTable
      model={model}
      view={view}
      endLinks={endLinks}
      panel={
        start.isOpen && round >= 0 && <Wall round={transcript.rounds[round]} table={table} isOpen />
      }
      onAction={(action) => sendAction(channel, table.decision, action)}
    />
  );
}

interface Props {
  readonly channel: string;
  readonly query: URLSearchParams;
}

export function TerminalPage({ channel, query }: Props): ReactNode {
  const { t } = useText();
  const [stream, isConnected] = useGameStream(channel);
  const [isReplaying, setIsReplaying] = useState(query.has('round'));
  if (!stream?.events.length) {
    const problem = isConnected ? undefined : { message: t('terminalGone'), isTranslated: true };
    return <PendingPage title={t('room.unavailable')} problem={problem} />;
  }
  const { seat } = stream.start;
  const endLinks = stream.hasRecord && (
    <>
      <Download load={() => stream.transcript} />
      <Button primary onClick={() => setIsReplaying(true)}>
        {t('lobby.replay')}
      </Button>
    </>
  );
  return (
    <FullScreen>
      {seat === null || (isReplaying && stream.hasRecord) ? (
        <RoutedReplay
          transcript={stream.transcript}
          query={query}
          seat={seat ?? stream.start.viewpoint ?? 0}
          isLive={seat === null}
          addressAt={(position) => `#/${channelPath(channel)}?${position}`}
        />
      ) : (
        <SeatedTable {...{ channel, stream, seat, endLinks }} />
      )}
      {!isConnected && !stream.transcript.outcome && <Notice>{t('terminalGone')}</Notice>}
    </FullScreen>
  );
}
