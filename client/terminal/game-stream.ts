// Receives a game that runs in a terminal, as server-sent events, and sends the player's actions.
import { useEffect, useState } from 'react';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { GuiMessage, GuiStart } from '../../protocol/gui';
import type { Transcript } from '../../records/record';

export interface GameStream {
  readonly start: GuiStart;
  readonly events: readonly GameEvent[];
  /** The same events, grouped by round. */
  readonly transcript: Transcript;
  /** Whether the transcript is the complete record, with nothing hidden, and can be downloaded. */
  readonly hasRecord: boolean;
  /** The number of the last decision requested from this page. */
  readonly pendingDecision: number | null;
  /** How many events had happened when the page connected. */
  readonly initialEventCount: number;
}

type EventMessage = Extract<GuiMessage, { type: 'event' }>;

function applyEvent(transcript: Transcript, { event, wall = null }: EventMessage): Transcript {
  const { rounds } = transcript;
  if (event.type === 'nextRound') return transcript;
  if (event.type === 'gameOver') return { ...transcript, outcome: event.outcome };
  if (event.type === 'deal') {
    return { ...transcript, rounds: [...rounds, { wall, events: [event] }] };
  }
  const last = rounds.at(-1)!;
  return { ...transcript, rounds: rounds.with(-1, { ...last, events: [...last.events, event] }) };
}

function applyMessage(stream: GameStream | null, message: GuiMessage): GameStream {
  if (message.type === 'start') {
    const { rules, players } = message;
    const transcript = { rules, players, rounds: [], outcome: null, warnings: [] };
    return {
      start: message,
      events: [],
      transcript,
      hasRecord: false,
      pendingDecision: null,
      initialEventCount: 0,
    };
  }
  if (message.type === 'record') {
    return { ...stream!, transcript: message.transcript, hasRecord: true };
  }
  if (message.type === 'ask') return { ...stream!, pendingDecision: message.decision };
  if (message.type === 'note') {
    const { rounds } = stream!.transcript;
    const noted = { ...rounds.at(-1)!, notes: [...(rounds.at(-1)!.notes ?? []), message.note] };
    return { ...stream!, transcript: { ...stream!.transcript, rounds: rounds.with(-1, noted) } };
  }
  const events = [...stream!.events, message.event];
  return { ...stream!, events, transcript: applyEvent(stream!.transcript, message) };
}

export const channelPath = (channel: string): string => `terminal/${encodeURIComponent(channel)}`;

/** Each server event is a batch of messages. A connection's first batch has all messages so far. */
export function useGameStream(channel: string): [stream: GameStream | null, isConnected: boolean] {
  const [stream, setStream] = useState<GameStream | null>(null);
  const [isConnected, setIsConnected] = useState(true);
  useEffect(() => {
    const source = new EventSource(channelPath(channel));
    source.onopen = () => setIsConnected(true);
    source.onerror = () => setIsConnected(false);
    source.onmessage = ({ data }: MessageEvent<string>) => {
      const batch = JSON.parse(data) as GuiMessage[];
      setStream((earlier) => {
        const next = batch.reduce(applyMessage, earlier)!;
        return batch[0].type === 'start'
          ? { ...next, initialEventCount: next.events.length }
          : next;
      });
    };
    return () => source.close();
  }, [channel]);
  return [stream, isConnected];
}

export function sendAction(channel: string, decision: number, action: Action): void {
  // Errors are ignored: the table offers a lost action again, and the page reports disconnection.
  fetch(`${channelPath(channel)}?decision=${decision}&action=${action}`, { method: 'POST' }).catch(
    () => undefined,
  );
}
