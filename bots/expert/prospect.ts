import type { Worth } from './stakes';

/** What playing on with a holding promises. A gain is worth over that of an idle seat. */
export interface Prospect {
  /** After a discard now. */
  readonly gain: Worth;
  /** If the seat's draw comes next. */
  readonly gainOnDraw: Worth;
  /** The chance of winning if the seat never folds, and the mean points of those wins. */
  readonly winChance: number;
  readonly points: number;
}
