// The viewer's waits, and the reasons why a tenpai hand cannot win.
import { clsx } from 'clsx';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { canAffordRiichi } from '../../game/engine/legality';
import { prospectsOf, type Prospects } from '../../game/engine/prospects';
import type { SeatView } from '../../game/engine/view';
import { isCompletedBy, passedKinds } from '../../game/engine/winning';
import { isClosed } from '../../game/tiles/meld';
import { kindOf, type Kind } from '../../game/tiles/tile';
import { WithTerms } from '../guide/terms';
import { useText, type Text } from '../locales/text';
import { TileImage } from '../tiles/tile';
import type { TableModelProps } from './model';

/** Whether riichi alone is enough to win, and can be declared on this turn or the seat's next. */
function canRiichiProvideYaku({ table, seat }: SeatView): boolean {
  const { rules, tilesLeft, players } = table;
  const isOwnTurn = table.step === 'turn' && table.turn === seat;
  const untilTurn = isOwnTurn ? 0 : (seat - table.turn + rules.seats) % rules.seats || rules.seats;
  const isInTime = tilesLeft - untilTurn >= (rules.riichiNeedsDraw ? rules.seats : 0);
  return (
    rules.minHan <= 1 && isInTime && isClosed(players[seat].melds) && canAffordRiichi(table, seat)
  );
}

/** A wait without a yaku that is being offered now, or that passed and made the seat furiten. */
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
  const passed = passedKinds(table, table.players[seat]).find(lacksYaku);
  return passed === undefined ? null : { kind: passed, when: 'passed' };
}

function explainNoRon({ waits, furiten }: Prospects, t: TFunction): string | null {
  const hasAll = (yaku: string): boolean => waits.every((wait) => wait.yaku === yaku);
  if (hasAll('never')) return t('waits.yaku.never');
  if (furiten === 'discard') return t('waits.furiten.discard');
  if (hasAll('tsumoOnly')) return t('waits.yaku.tsumoOnly');
  if (furiten) return t(`waits.furiten.${furiten}`);
  return hasAll('always') ? null : t('waits.yaku.mixed');
}

/** Explains why ron is impossible. `prospects` is for the hand, or for a previewed discard. */
function waitWarning(view: SeatView, prospects: Prospects, text: Text): string | null {
  const { t, tileName } = text;
  if (prospects.waits.length === 0) return null;
  const missed = prospects.furiten === 'discard' ? null : tileWithoutYaku(view, prospects);
  const reason = missed
    ? t(`waits.yaku.${missed.when}`, { tile: tileName(missed.kind) })
    : explainNoRon(prospects, t);
  const lacksYaku = prospects.waits.some(({ yaku }) => yaku !== 'always');
  const wouldRiichiHelp = missed || (lacksYaku && !prospects.furiten);
  return wouldRiichiHelp && canRiichiProvideYaku(view)
    ? t('waits.yaku.riichiHelps', { reason })
    : reason;
}

const MAX_AT_FULL_SIZE = 5;

/** A tenpai hand's waits, with the number of unseen copies of each. */
function Waits({ waits }: Prospects): ReactNode {
  const { t } = useText();
  const isDense = waits.length > MAX_AT_FULL_SIZE;
  const hasBetterWaits = waits.some(({ yaku }) => yaku === 'always');
  return (
    <div className="waits flex-row" role="group" aria-label={t('waits.title')} data-many={isDense}>
      {!isDense && <span className="caption">{t('waits.title')}</span>}
      {waits.map(({ kind, unseen, yaku }) => {
        const mark = hasBetterWaits && yaku !== 'always' ? t(`waits.marks.${yaku}`) : undefined;
        return (
          <span
            key={kind}
            className={clsx('wait flex-row', { 'no-yaku': mark })}
            title={mark ?? t('waits.unseen', { tiles: unseen })}
          >
            <TileImage tile={kind} notes={mark ? [mark] : []} />
            <span>{isDense ? unseen : `×${unseen}`}</span>
          </span>
        );
      })}
    </div>
  );
}

export interface NotesProps extends TableModelProps {
  /** Shown beside the waits. */
  readonly note?: ReactNode;
  /** Follows any warning about the waits. It may use the markup of `WithTerms`. */
  readonly warning?: string | null;
  /** Replaces the current hand's waits, for example with those after a discard. */
  readonly preview?: Prospects | null;
}

/** The viewer's waits, and a warning if something prevents a win. */
export function Notes({ model, preview, warning, note }: NotesProps): ReactNode {
  const text = useText();
  const { table, hands, viewer } = model;
  const hand = table.result ? null : hands[viewer];
  const view = hand && { seat: viewer, table, hand, mustAct: false };
  const prospects = view && (preview ?? prospectsOf(view));
  const warnings = [prospects && waitWarning(view, prospects, text), warning].filter(Boolean);
  return (
    <div className="notes wrap-row">
      {prospects && prospects.waits.length > 0 && <Waits {...prospects} />}
      {warnings.length > 0 && (
        <p className="warning" role="status">
          <WithTerms text={warnings.join(' ')} />
        </p>
      )}
      {note}
    </div>
  );
}
