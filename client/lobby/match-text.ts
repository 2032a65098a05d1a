import type { TFunction } from 'i18next';
import type { MatchClock, PublicMatch } from '../../protocol/lobby';
import { rulesText } from '../locales/rule-text';
import { rulesOf } from './api';

export function clockText(clock: MatchClock | null, t: TFunction): string {
  return clock ? t('lobby.clockOf', { ...clock }) : t('lobby.untimed');
}

/** Such as `Tenhou · East only · Untimed`. */
export function setupText(match: PublicMatch, t: TFunction): string {
  return `${rulesText(rulesOf(match), t)} · ${clockText(match.setupData.clock, t)}`;
}
