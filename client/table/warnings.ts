// Why a hand that looks ready cannot win, in whole sentences.
import type { TFunction } from 'i18next';
import { canAffordRiichi } from '../../game/engine/legality';
import type { Prospects } from '../../game/engine/prospects';
import type { SeatView } from '../../game/engine/view';
import { isCompletedBy, kindsLetPass } from '../../game/engine/winning';
import { isClosed } from '../../game/tiles/meld';
import { kindOf, type Kind } from '../../game/tiles/tile';
import type { Text } from '../locales/text';

/** Whether riichi is enough to win, and may be declared on this turn or the seat's next. */
function isRiichiAWayOut({ table, seat }: SeatView): boolean {
  const { rules, tilesLeft, players } = table;
  const isOwnTurn = table.step === 'turn' && table.turn === seat;
  const untilTurn = isOwnTurn ? 0 : (seat - table.turn + rules.seats) % rules.seats || rules.seats;
  const isInTime = tilesLeft - untilTurn >= (rules.riichiNeedsDraw ? rules.seats : 0);
  return (
    rules.minHan <= 1 && isInTime && isClosed(players[seat].melds) && canAffordRiichi(table, seat)
  );
}

/** A wait without a yaku that is on offer now, or that has made the seat furiten by passing. */
function tileWithoutYaku(
  { table, hand, seat }: SeatView,
  { waits, furiten }: Prospects,
): { readonly kind: Kind; readonly when: 'offered' | 'passed' } | null {
  const lacksYaku = (kind: Kind): boolean =>
    waits.some((wait) => wait.kind === kind && wait.yaku !== 'always');
  const { offer } = table;
  // Robbing a kan and the last discard are yaku in themselves.
  const isPlainOffer =
    offer?.source === 'north' || (offer?.source === 'discard' && table.tilesLeft > 0);
  if (isPlainOffer && table.turn !== seat && isCompletedBy(hand, offer)) {
    if (lacksYaku(kindOf(offer.tile))) return { kind: kindOf(offer.tile), when: 'offered' };
  }
  if (furiten !== 'missed') return null;
  const passed = kindsLetPass(table, table.players[seat]).find(lacksYaku);
  return passed === undefined ? null : { kind: passed, when: 'passed' };
}

function reasonAgainstRon({ waits, furiten }: Prospects, t: TFunction): string | null {
  const hasAll = (yaku: string): boolean => waits.every((wait) => wait.yaku === yaku);
  if (hasAll('never')) return t('waits.yaku.never');
  if (furiten === 'discard') return t('waits.furiten.discard');
  if (hasAll('tsumoOnly')) return t('waits.yaku.tsumoOnly');
  if (furiten) return t(`waits.furiten.${furiten}`);
  return hasAll('always') ? null : t('waits.yaku.mixed');
}

/** `prospects` are those of the view's hand, or of what a discard would leave of it. */
export function waitWarning(view: SeatView, prospects: Prospects, text: Text): string | null {
  const { t, tileName } = text;
  if (prospects.waits.length === 0) return null;
  const lost = prospects.furiten === 'discard' ? null : tileWithoutYaku(view, prospects);
  const reason = lost
    ? t(`waits.yaku.${lost.when}`, { tile: tileName(lost.kind) })
    : reasonAgainstRon(prospects, t);
  const lacksYaku = prospects.waits.some(({ yaku }) => yaku !== 'always');
  const wouldRiichiHelp = lost || (lacksYaku && !prospects.furiten);
  return wouldRiichiHelp && isRiichiAWayOut(view)
    ? t('waits.yaku.riichiHelps', { reason })
    : reason;
}
