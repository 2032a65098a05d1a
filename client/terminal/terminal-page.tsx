// The page for `riichi play -v`, `riichi replay -v` and the `Gui` player.
import { useMemo, useState, useEffect, type ReactNode } from 'react';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { seatsOf, type Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import type { GuiMessage, GuiStart } from '../../protocol/gui';
import type { Transcript } from '../../records/record';
import { walkEvents } from '../../records/walk-events';
import { FullScreen, PendingPage } from '../app/page';
import type { Route } from '../app/routes';
import { Notice, Button } from '../common/controls';
import { useTimeout } from '../common/hooks';
import { prefersReducedMotion } from '../common/settings';
import { useText } from '../locales/text';
import { PlayerTable } from '../play/player-table';
import { Wall } from '../replay/panels';
import { RoutedReplay } from '../replay/replay-page';
import { EVENT_DURATION_MS, roundSummaries } from '../replay/timeline';
import { Download } from '../results/download';
import { isSameRound, toPlayerInfos, summariseRound } from '../table/model';

interface GameStream {
  readonly start: GuiStart;
  readonly events: readonly GameEvent[];
  /** The same events, grouped by round. */
  readonly transcript: Transcript;
  /** Whether the transcript is the complete record, with nothing hidden, and can be downloaded. */
  readonly hasRecord?: true;
  /** The number of the last decision requested from this page. */
  readonly pendingDecision?: number;
  /** How many events had happened when the page connected. */
  readonly initialEventCount: number;
}

function applyToTranscript(transcript: Transcript, message: GuiMessage): Transcript {
  const { rounds } = transcript;
  const last = rounds.at(-1)!;
  if (message.type === 'note') {
    const notes = [...(last.notes ?? []), message.note];
    return { ...transcript, rounds: rounds.with(-1, { ...last, notes }) };
  }
  if (message.type === 'record') return message.transcript;
  if (message.type !== 'event' || message.event.type === 'nextRound') return transcript;
  const { event, wall = null } = message;
  if (event.type === 'gameOver') return { ...transcript, outcome: event.outcome };
  if (event.type === 'deal') {
    return { ...transcript, rounds: [...rounds, { wall, events: [event] }] };
  }
  return { ...transcript, rounds: rounds.with(-1, { ...last, events: [...last.events, event] }) };
}

function applyMessage(stream: GameStream, message: GuiMessage): GameStream {
  const next = { ...stream, transcript: applyToTranscript(stream.transcript, message) };
  if (message.type === 'event') return { ...next, events: [...stream.events, message.event] };
  if (message.type === 'ask') return { ...next, pendingDecision: message.decision };
  return message.type === 'record' ? { ...next, hasRecord: true } : next;
}

/** A connection's first batch begins with `start`, and has all the messages so far. */
function applyBatch(stream: GameStream | null, batch: readonly GuiMessage[]): GameStream {
  const [start] = batch;
  if (start.type !== 'start') return batch.reduce(applyMessage, stream!);
  const { rules, players } = start;
  const transcript = { rules, players, rounds: [], outcome: null, warnings: [] };
  const initialEventCount = batch.filter(({ type }) => type === 'event').length;
  return batch.reduce(applyMessage, { start, events: [], transcript, initialEventCount });
}

const channelPath = (channel: string): string => `terminal/${encodeURIComponent(channel)}`;

/** Receives the game as server-sent events, each of which is a batch of messages. */
function useGameStream(channel: string): [stream: GameStream | null, isConnected: boolean] {
  const [stream, setStream] = useState<GameStream | null>(null);
  const [isConnected, setIsConnected] = useState(true);
  useEffect(() => {
    const source = new EventSource(channelPath(channel));
    source.onopen = () => setIsConnected(true);
    source.onerror = () => setIsConnected(false);
    source.onmessage = ({ data }: MessageEvent<string>) =>
      setStream((earlier) => applyBatch(earlier, JSON.parse(data) as GuiMessage[]));
    return () => source.close();
  }, [channel]);
  return [stream, isConnected];
}

function sendAction(channel: string, decision: number, action: Action): void {
  // Errors are ignored: the table offers a lost action again, and the page reports disconnection.
  const url = `${channelPath(channel)}?decision=${decision}&action=${action}`;
  fetch(url, { method: 'POST' }).catch(() => undefined);
}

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

export function TerminalPage({ id, query }: Route): ReactNode {
  const channel = id!;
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
