import type { TFunction } from 'i18next';
import { rulesText } from '../locales/rule-text';
import { rulesOf, type Clock, type Match } from './api';

export function clockText(clock: Clock | null, t: TFunction): string {
  return clock ? t('lobby.clockOf', { ...clock }) : t('lobby.untimed');
}

/** Such as `Tenhou · East only · Untimed`. */
export function setupText(match: Match, t: TFunction): string {
  return `${rulesText(rulesOf(match), t)} · ${clockText(match.setupData.clock, t)}`;
}
