// A quick worth for a position and for each of its actions, from one seat's view.
import { actionInfo, type Action } from '../../game/engine/actions';
import { unseenCopies, type SeatView } from '../../game/engine/view';
import { winOf } from '../../game/engine/winning';
import { setsAmong, shantenOf } from '../../game/hand/shanten';
import { usefulKinds } from '../../game/hand/waits';
import { scoreWin } from '../../game/score/score';
import { countOf, countTiles } from '../../game/tiles/counts';
import { isClosed } from '../../game/tiles/meld';
import { isHonour, kindOf, suitOf, without, type Kind, type Tile } from '../../game/tiles/tile';
import type { Holding } from '../evaluation/holding';
import { depthOf } from '../evaluation/kinds';
import { drawsAfterDiscard, drawsAhead, drawsBehind } from '../expert/draws';
import { linesOf, type Line } from '../expert/lines';
import type { Worth } from '../expert/stakes';
import { handValueOf, type CountedHolding, type HandValue } from './hand-value';
import type { Outlook, Pressure } from './outlook';
import { gainOf, usualUkeire } from './race';

/** How many of its own draws three opponents' discards are worth to a hand. */
const CALLING = 0.3;
const FEEDING = { open: 2, riichi: 1.3, silent: 0.5 };
/** The han that a closed hand gets from riichi and, on average, from its shape. */
const RIICHI_HAN = 1.35;
/** What is left of a win's gain after the deposit to come, or the poorer defence of a call. */
const BEFORE_RIICHI = 0.8;
const OPEN = 0.9;
/** An open hand that is unsure of its yaku is slower too. */
const YAKU_EXPONENT = 1.3;
/** Giving up costs this share of one more turn's risk. */
const FOLDING = 0.6;
/** What is left of the usual ukeire, and of the gain, after a step back. */
const STEP_BACK = 0.75;
/** The share of a hand's gain that goes with each point of a tile's promise. */
const PROMISE = 0.006;

interface Plan {
  /** The hand declares riichi now, or has done so. */
  readonly riichi: boolean;
  readonly discard?: Tile;
  readonly draws: number;
  /** The discard raises shanten. Its ukeire is not worth counting. */
  readonly isStepBack?: boolean;
}

export class Appraisal {
  private readonly pressure: Pressure;
  private readonly holding: CountedHolding;
  private readonly inRiichi: boolean;
  /** The outlook's idle worth, less any deposit that has been paid since. */
  private readonly base: Worth;

  constructor(
    private readonly outlook: Outlook,
    private readonly view: SeatView,
  ) {
    const { table, hand, seat } = view;
    const { melds, norths, riichi } = table.players[seat];
    this.pressure = outlook.pressureAt(table);
    this.holding = { tiles: hand.tiles, counts: hand.counts, melds, norths };
    this.inRiichi = riichi !== 'none';
    const hasPaid = this.inRiichi && !outlook.table.self.inRiichi;
    this.base = outlook.idle - (hasPaid ? outlook.deposit : 0);
  }

  /** For a seat that has nothing to decide. */
  waiting(): Worth {
    const { table, seat } = this.view;
    const draws = drawsBehind(table, drawsAhead(table, seat));
    return this.worthOf(this.holding, { draws, riichi: this.inRiichi });
  }

  of(action: Action): Worth {
    const { holding, view, outlook } = this;
    const { type, tiles } = actionInfo(action);
    const [tile] = tiles;
    switch (type) {
      case 'discard':
      case 'riichi': {
        const riichi = type === 'riichi' || this.inRiichi;
        const worth = this.afterDiscard(holding, tile, riichi);
        return type === 'riichi' ? worth - outlook.deposit : worth;
      }
      case 'chi':
      case 'pon':
        return Math.max(...linesOf(view, action).map((line) => this.afterCall(line)));
      case 'openKan':
      case 'closedKan':
      case 'addedKan':
        // The new indicator helps whoever else is near a win.
        return this.beforeReplacement(action) - this.pressure.risk;
      case 'north':
        return this.beforeReplacement(action);
      case 'tsumo':
      case 'ron':
        return outlook.worthOfWin(
          view.seat,
          view.table.turn,
          scoreWin(winOf(view.table, view.hand), view.table.rules)!,
        );
      case 'nineTerminals':
        return outlook.abortiveDraw();
      default:
        return this.waiting();
    }
  }

  private afterCall({ holding, offered }: Line): Worth {
    return this.afterDiscard(counted(holding, [...holding.tiles, offered!]), offered!, false);
  }

  private beforeReplacement(action: Action): Worth {
    const [{ holding }] = linesOf(this.view, action);
    const draws = drawsAfterDiscard(this.view.table) + 1;
    return this.worthOf(counted(holding, holding.tiles), { draws, riichi: this.inRiichi });
  }

  private afterDiscard(holding: CountedHolding, discard: Tile, riichi: boolean): Worth {
    const after = counted(holding, without(holding.tiles, [discard]));
    const sets = setsAmong(after.tiles.length);
    const isStepBack = shantenOf(after.counts, sets) > Math.max(0, shantenOf(holding.counts, sets));
    const draws = drawsAfterDiscard(this.view.table);
    const worth = this.worthOf(after, { riichi, discard, draws, isStepBack });
    const kept = 1 - PROMISE * this.promiseOf(kindOf(discard), after);
    const gain = worth - this.base;
    return this.base + (gain > 0 ? gain * kept : gain) - this.pressure.costs[kindOf(discard)];
  }

  /** How much a tile could still add to a hand, beyond what ukeire sees. */
  private promiseOf(kind: Kind, { counts }: CountedHolding): number {
    const { table } = this.outlook;
    if (isHonour(kind)) return (table.self.hanFor(kind) + 0.3) * table.unseen[kind];
    let promise = 3 + 2 * Math.min(2, depthOf(kind));
    for (const near of [kind - 1, kind + 1]) {
      if (near >= 0 && suitOf(near) === suitOf(kind) && countOf(counts, near) > 0) promise += 2;
    }
    return promise;
  }

  private worthOf(holding: CountedHolding, { riichi, discard, draws, isStepBack }: Plan): Worth {
    const { outlook, view } = this;
    const { risk, survival } = this.pressure;
    const sets = setsAmong(holding.tiles.length);
    const shanten = shantenOf(holding.counts, sets);
    const unseen = outlook.table.unseenTotal;
    const useful = isStepBack ? [] : usefulKinds(holding.counts, sets);
    const ukeire = isStepBack
      ? STEP_BACK * usualUkeire(shanten, unseen)
      : useful.reduce((sum, kind) => sum + unseenCopies(view, kind), 0);

    const value = handValueOf(holding, outlook.table);
    const closed = isClosed(holding.melds);
    const isWait = (tile: Tile): boolean => useful.includes(kindOf(tile));
    const { river } = view.table.players[view.seat];
    const isFuriten =
      shanten === 0 &&
      ((discard !== undefined && isWait(discard)) || river.some(({ tile }) => isWait(tile)));
    const closedFeeding = riichi || shanten > 0 ? FEEDING.riichi : FEEDING.silent * value.yaku;
    const opponents = (view.table.rules.seats - 1) / 3;
    const gain = gainOf({
      shanten,
      ukeire,
      unseen,
      draws,
      calling: closed ? 0 : CALLING * opponents,
      feeding: isFuriten ? 0 : (closed ? closedFeeding : FEEDING.open) * opponents,
      survival,
      win: this.winGain(value, closed, riichi),
      tenpai: outlook.tenpaiBonus,
      risk,
      fold: riichi ? Infinity : FOLDING * risk,
    });
    return this.base + (isStepBack && gain > 0 ? STEP_BACK * gain : gain);
  }

  private winGain({ han, yaku }: HandValue, closed: boolean, riichi: boolean): Worth {
    const { outlook } = this;
    // An open hand that wins does have a yaku, however unlikely that is now.
    if (!closed) {
      return OPEN * yaku ** YAKU_EXPONENT * outlook.winGain(Math.max(1, han + 1 - yaku), false);
    }
    const gain = outlook.winGain(RIICHI_HAN + han, true);
    return riichi ? gain + outlook.deposit : BEFORE_RIICHI * gain;
  }
}

function counted({ melds, norths }: Holding, tiles: readonly Tile[]): CountedHolding {
  return { tiles, counts: countTiles(tiles), melds, norths };
}
