// One way for a round to go on, which is made to be compared with other ways.
import type { Action } from '../../game/engine/actions';
import { clone } from '../../game/engine/clone';
import { nextSeat, turnsAfter, type Seat, type State } from '../../game/engine/state';
import { applyLegal } from '../../game/engine/transitions';
import { nextDrawIndex } from '../../game/engine/wall';
import type { Tile } from '../../game/tiles/tile';
import { stateBeforeDraw } from '../luck/chance-events';
import { createDrawLuckMeter } from '../luck/luck';

/** Luck averages to zero, so any share of it may be taken out. These leave the least noise. */
const LUCK_COUNTED = { ofOwnDraw: 0.55, ofOthers: 0.9 };

/** A copy of the game in which a call does not change the tiles that each seat will draw. */
export class Line {
  readonly state: State;
  /** What the draws have given `seat` so far, in places. */
  luck = 0;
  private readonly luckOfDraw = createDrawLuckMeter();
  private readonly wall: Tile[];
  /** By place in the wall, where its tile lay at first. */
  private readonly origins: number[];
  /** By seat, where its next draw lay at first. */
  private readonly due: number[];

  constructor(
    start: Readonly<State>,
    private readonly seat: Seat,
  ) {
    const { table } = start;
    this.state = clone(start);
    this.state.wall = this.wall = start.wall.slice();
    this.origins = this.wall.map((_, place) => place);
    const [top, drawer] = [nextDrawIndex(this.wall, table), nextSeat(table, table.turn)];
    this.due = table.players.map((_, other) => top + turnsAfter(table, drawer, other));
  }

  play(seat: Seat, action: Action): void {
    const { state, wall, origins, due } = this;
    const { table } = state;
    const [top, drawer] = [nextDrawIndex(wall, table), nextSeat(table, table.turn)];
    const place = origins.indexOf(due[drawer], top);
    if (place > top && place < top + table.tilesLeft) {
      [wall[top], wall[place]] = [wall[place], wall[top]];
      [origins[top], origins[place]] = [origins[place], origins[top]];
    }
    applyLegal(state, seat, action);
    if (nextDrawIndex(wall, table) === top) return;
    due[drawer] += table.players.length;
    this.addLuck(drawer);
  }

  private addLuck(drawer: Seat): void {
    const { state, seat } = this;
    const isOwn = drawer === seat;
    // Any other draw does much the same in every line.
    if (!isOwn && state.hands[drawer].waits.length + state.hands[seat].waits.length === 0) return;
    const luck = this.luckOfDraw(stateBeforeDraw(state), state.hands[drawer].drawn!)[seat];
    this.luck += luck * (isOwn ? LUCK_COUNTED.ofOwnDraw : LUCK_COUNTED.ofOthers);
  }
}
