// The helpers behind Python's View. None is computed until Python asks for it.
import type { Action } from '../../game/engine/actions';
import { doraKinds, countDora, isValueHonour } from '../../game/helpers/value';
import {
  furiten,
  hasChoice,
  unseenCopies,
  whyIllegal,
  type SeatView,
} from '../../game/engine/view';
import { shanten } from '../../game/hand/analysis';
import { rankLegalDiscards } from '../../game/helpers/discards';
import { callOf, handAfter, scoreWaits } from '../../game/helpers/moves';
import { isKabe, isSujiAmong, safeKindsOf } from '../../game/helpers/safety';
import { EAST, FACES, HONOURS, KINDS, rankOf, suitOf, type Kind } from '../../game/tiles/tile';
import { actionOfChoice, type Choice } from '../riichi-bot';
import { EfficiencyBot } from '../simple/efficiency';
import { NONE, type RowWriter } from './rows';

/** By the safe ranks of a suit, as bits, the ranks that are suji. */
const SUJI_RANKS = Array.from({ length: 2 ** 9 }, (_, ranks) => {
  const suit = KINDS.slice(0, 9);
  const safe = suit.filter((kind) => ranks & (1 << kind));
  return suit.reduce((bits, kind) => bits | (Number(isSujiAmong(safe, kind)) << kind), 0);
});

/** A word for each suit: the ranks that are safe against a seat, and from bit 9 those of suji. */
function writeSafety({ table }: SeatView, out: RowWriter, inRiichi: boolean): void {
  for (const player of table.players) {
    const first = out.length;
    for (let suit = 0; suit <= HONOURS; suit++) out.add(0);
    if ((player.riichi !== 'none') !== inRiichi) continue;
    const { words } = out;
    for (const kind of safeKindsOf(table, player)) words[first + suitOf(kind)] |= 1 << rankOf(kind);
    for (let at = first; at < first + HONOURS; at++) words[at] |= SUJI_RANKS[words[at]] << 9;
  }
}

const byTile =
  (valueOf: (view: SeatView, tile: Kind) => number | boolean, tiles = KINDS): BulkHelper =>
  (view, out) =>
    tiles.forEach((tile) => out.add(Number(valueOf(view, tile))));

type BulkHelper = (view: SeatView, out: RowWriter) => void;

const efficiencyBot = new EfficiencyBot();

/**
 * These take far less time than a round trip to Python, so when one view of a batch needs one, it
 * is computed for them all.
 */
export const BULK_HELPERS = {
  discards(view, out) {
    for (const { action, shanten, total } of rankLegalDiscards(view)) {
      out.add(action | (shanten << 9) | (total << 13));
    }
  },
  // Most bots defend only against riichi, which is a small part of the work.
  riichiSafety: (view, out) => writeSafety(view, out, true),
  otherSafety: (view, out) => writeSafety(view, out, false),
  shanten: (view, out) => out.add(shanten(view.hand.tiles)),
  unseen: byTile(unseenCopies),
  kabe: byTile(isKabe),
  doraHan: byTile((view, tile) => countDora(view, [tile]), FACES),
  dora: (view, out) => doraKinds(view).forEach((kind) => out.add(kind)),
  valueHonours(view, out) {
    for (const seat of view.table.players.keys()) {
      for (const kind of KINDS.slice(EAST)) out.add(Number(isValueHonour(view, kind, seat)));
    }
  },
  EfficiencyBot: (view, out) => out.add(hasChoice(view) ? efficiencyBot.choose(view) : NONE),
} satisfies Record<string, BulkHelper>;

const loadOpponentModel = (): Promise<typeof import('../../analysis/expert/estimate-opponents')> =>
  import('../../analysis/expert/estimate-opponents');

const toAction = (choice: unknown): Action => actionOfChoice(choice as Choice);

/** These are computed for one view at a time, and return JSON. */
export const VIEW_HELPERS = {
  furiten,
  whyIllegal: (view, action) => whyIllegal(view, toAction(action))?.message ?? null,
  callOf: (view, tiles) => callOf(view, String(tiles)),
  handAfter: (view, action) => handAfter(view, toAction(action)),
  scoreWaits: (view, action) => scoreWaits(view, action === null ? undefined : toAction(action)),
  opponents: async (view) => (await loadOpponentModel()).estimateOpponents(view),
  async dealInChances(view) {
    const { dealInRisk } = await import('../../analysis/opponents/threats');
    const estimates = (await loadOpponentModel()).estimateOpponents(view);
    return KINDS.map((kind) => dealInRisk(estimates, kind));
  },
  position: async (view) =>
    (await import('../../records/position/write-line')).formatPositionLine(view),
} satisfies Record<string, (view: SeatView, argument: unknown) => unknown>;
