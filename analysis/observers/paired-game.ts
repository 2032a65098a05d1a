// One continuation of a round, which shares its random numbers with the other continuations.
import type { Action } from '../../game/engine/actions';
import { clone } from '../../game/engine/clone';
import { nextSeat, turnsAfter, type Seat, type State } from '../../game/engine/state';
import { applyLegal } from '../../game/engine/transitions';
import { nextDrawIndex } from '../../game/engine/wall';
import type { Tile } from '../../game/tiles/tile';
import { stateBeforeDraw } from '../luck/chance-events';
import { createDrawLuckMeter } from '../luck/luck';

/** Control variate coefficients. Any value is unbiased; these minimise the measured variance. */
const LUCK_WEIGHT = { ownDraw: 0.55, otherDraw: 0.9 };

/** A copy of the game in which a call does not change the tiles that each seat will draw. */
export class PairedGame {
  readonly state: State;
  /** The luck of `seat` in the draws so far, in ranks. */
  luck = 0;
  private readonly luckOfDraw = createDrawLuckMeter();
  private readonly wall: Tile[];
  /** By position in the wall, the original position of the tile that is there. */
  private readonly origins: number[];
  /** By seat, the original position of its next draw. */
  private readonly nextDraws: number[];

  constructor(
    start: Readonly<State>,
    private readonly seat: Seat,
  ) {
    const { table } = start;
    this.state = clone(start);
    this.state.wall = this.wall = start.wall.slice();
    this.origins = this.wall.map((_, place) => place);
    const [top, drawer] = [nextDrawIndex(this.wall, table), nextSeat(table, table.turn)];
    this.nextDraws = table.players.map((_, other) => top + turnsAfter(table, drawer, other));
  }

  play(seat: Seat, action: Action): void {
    const { state, wall, origins, nextDraws } = this;
    const { table } = state;
    const [top, drawer] = [nextDrawIndex(wall, table), nextSeat(table, table.turn)];
    const place = origins.indexOf(nextDraws[drawer], top);
    if (place > top && place < top + table.tilesLeft) {
      [wall[top], wall[place]] = [wall[place], wall[top]];
      [origins[top], origins[place]] = [origins[place], origins[top]];
    }
    applyLegal(state, seat, action);
    if (nextDrawIndex(wall, table) === top) return;
    nextDraws[drawer] += table.players.length;
    this.addLuck(drawer);
  }

  private addLuck(drawer: Seat): void {
    const { state, seat } = this;
    const isOwn = drawer === seat;
    // Other draws have nearly the same effect in every continuation, so they cancel anyway.
    if (!isOwn && state.hands[drawer].waits.length + state.hands[seat].waits.length === 0) return;
    const luck = this.luckOfDraw(stateBeforeDraw(state), state.hands[drawer].drawn!)[seat];
    this.luck += luck * (isOwn ? LUCK_WEIGHT.ownDraw : LUCK_WEIGHT.otherDraw);
  }
}
