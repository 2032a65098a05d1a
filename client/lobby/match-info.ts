// What the lobby derives from a match's public data.
import type { TFunction } from 'i18next';
import type { Rules } from '../../game/rules/options';
import { resolveRules } from '../../game/rules/resolve';
import {
  hasSinglePlayer,
  isPlayingPerson,
  type MatchClock,
  type PublicMatch,
  type PublicSeat,
} from '../../protocol/lobby';
import { translateRules } from '../locales/text';

export function rulesOf({ setupData, players }: PublicMatch): Rules {
  return resolveRules(setupData.rules ?? { seats: players.length as Rules['seats'] });
}

export function hasFreeSeat({ players }: PublicMatch): boolean {
  return players.some(({ name }) => name === undefined);
}

/** Whether the match has human players, and all of them are disconnected. */
export function isDeserted(seats: readonly PublicSeat[]): boolean {
  const people = seats.filter(isPlayingPerson);
  return people.length > 0 && people.every(({ isConnected }) => !isConnected);
}

/** The label and the confirmation for leaving a game, which deletes it if only bots would remain. */
export function leavingTexts({ players, ladderID }: PublicMatch, t: TFunction): [string, string] {
  if (ladderID) return [t('room.leave'), t('lobby.confirmLeaveLadder')];
  return hasSinglePlayer(players)
    ? [t('lobby.giveUp'), t('lobby.confirmGiveUp')]
    : [t('room.leave'), t('lobby.confirmLeave')];
}

export function formatClock(clock: MatchClock | null, t: TFunction): string {
  return clock ? t('lobby.clockOf', { ...clock }) : t('lobby.untimed');
}

/** Summarises a match's settings, as in `Tenhou · East only · Untimed`. */
export function formatSetup(match: PublicMatch, t: TFunction): string {
  return `${translateRules(rulesOf(match), t)} · ${formatClock(match.setupData.clock, t)}`;
}
