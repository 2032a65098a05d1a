// Finds a match and this player's seat in it, connects, and keeps both right through outages.
import { useEffect, useEffectEvent, useState } from 'react';
import type { ChatLine, RefusalCode } from '../../protocol/lobby';
import { useTimeout } from '../common/hooks';
import type { ErrorInfo } from '../locales/errors';
import { visitMatch, type OwnVisit } from './api';
import { connect, type Live } from './connection';
import { useOwnGames } from './own-games';

const RETRY_MILLISECONDS = 2000;
const REFUSAL_SHOWN_MILLISECONDS = 4000;

/** After one of these, the server sends the page nothing more. */
const FINAL: readonly string[] = ['noMatch', 'roomClosed', 'tooManyTabs', 'tooManySpectators'];

interface RoomState {
  /** Goes up whenever the seat is to be looked up again. */
  readonly attempt: number;
  readonly visit?: OwnVisit;
  readonly live?: Live;
  readonly chat: readonly ChatLine[];
  readonly isOffline: boolean;
  /** How many decisions the server made for this player while they were away. */
  readonly playedFor: number;
  /** Whether the player had a seat while this page was open. */
  readonly hadSeat: boolean;
  readonly refusal?: RefusalCode;
  /** Why the page can show nothing more. */
  readonly ending?: RefusalCode;
}

export interface Room extends RoomState {
  /** Call it after taking or changing a seat. */
  findSeat(): void;
  forgetPlayedFor(): void;
}

/** What the waiting room and the table are given, once the server has answered. */
export interface RoomProps {
  readonly room: Room & { readonly visit: OwnVisit; readonly live: Live };
  /** Leaves the room or gives up the game, and goes to the lobby if that has worked. */
  readonly leave: () => Promise<void>;
  readonly isLeaving: boolean;
}

const AT_FIRST: RoomState = {
  attempt: 0,
  chat: [],
  isOffline: false,
  playedFor: 0,
  hadSeat: false,
};

export function useRoom(id: string): Room {
  const [room, setRoom] = useState(AT_FIRST);
  const { attempt, visit, refusal, ending } = room;
  const change = (changes: Partial<RoomState>): void =>
    setRoom((last) => {
      const isSame = Object.entries(changes).every(
        ([name, value]) => last[name as keyof RoomState] === value,
      );
      return isSame ? last : { ...last, ...changes };
    });
  const findSeat = (): void =>
    setRoom((last) => ({ ...last, attempt: last.attempt + 1, ending: undefined }));
  const onRematch = useEffectEvent(useOwnGames().refresh);
  useTimeout(
    () => change({ refusal: undefined }),
    refusal ? REFUSAL_SHOWN_MILLISECONDS : null,
    refusal,
  );

  useEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    visitMatch(id).then(
      (found) => isWanted && change({ visit: found, ...(found.seat && { hadSeat: true }) }),
      ({ code }: ErrorInfo) => {
        if (!isWanted) return;
        if (code === 'noMatch' || code === 'damaged') return change({ ending: code });
        change({ isOffline: true });
        timer = window.setTimeout(findSeat, RETRY_MILLISECONDS);
      },
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [id, attempt]);

  // The last state stays on show while a connection for another seat is made.
  useEffect(() => {
    if (!visit || ending) return undefined;
    return connect(id, visit.seat, {
      onLive: (live) => change({ live }),
      onOnline: (isOnline) => change({ isOffline: !isOnline }),
      onChat: (chat) => change({ chat }),
      onReturn: (playedFor) => change({ playedFor }),
      onRematch: () => onRematch(),
      onRefused(code) {
        if (code === 'notYourSeat') findSeat();
        else change(FINAL.includes(code) ? { ending: code } : { refusal: code });
      },
    });
  }, [id, visit, ending]);

  return { ...room, findSeat, forgetPlayedFor: () => change({ playedFor: 0 }) };
}
