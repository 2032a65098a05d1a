// What hands share for as long as only draws and discards separate them.
import { addKind, noCounts, type Counts } from '../../game/tiles/counts';
import { isClosed, type Meld } from '../../game/tiles/meld';
import { isRed, kindOf, suitOf, type Kind } from '../../game/tiles/tile';
import type { Holding } from '../evaluation/holding';

export interface HandFamily {
  /** Its place among the families. */
  readonly id: number;
  readonly melds: readonly Meld[];
  readonly melded: Readonly<Counts>;
  readonly isClosed: boolean;
  readonly norths: number;
  /** By suit, the red fives that began in the concealed tiles. */
  readonly reds: readonly number[];
  /** The families with one more meld. */
  readonly afterCall: Map<number, HandFamily>;
}

export class Families {
  readonly byId: HandFamily[] = [];
  private readonly byKey = new Map<string, HandFamily>();

  of({ tiles, melds, norths }: Holding): HandFamily {
    const reds = [0, 0, 0];
    for (const tile of tiles) if (isRed(tile)) reds[suitOf(kindOf(tile))]++;
    let key = String.fromCharCode(reds[0], reds[1], reds[2], norths);
    for (const meld of melds) key += meld.type + String.fromCharCode(...meld.tiles);
    if (!this.byKey.has(key)) this.byKey.set(key, this.add(melds.slice(), norths, reds));
    return this.byKey.get(key)!;
  }

  /** `first` is the meld's lowest kind. */
  afterCall(family: HandFamily, type: 'chi' | 'pon', first: Kind): HandFamily {
    const step = Number(type === 'chi');
    const key = 2 * first + step;
    if (!family.afterCall.has(key)) {
      const meld: Meld = { type, tiles: [first, first + step, first + 2 * step] };
      family.afterCall.set(key, this.add([...family.melds, meld], family.norths, family.reds));
    }
    return family.afterCall.get(key)!;
  }

  private add(melds: readonly Meld[], norths: number, reds: readonly number[]): HandFamily {
    const melded = noCounts();
    for (const { tiles } of melds) for (const tile of tiles) addKind(melded, kindOf(tile));
    const id = this.byId.length;
    const afterCall = new Map<number, HandFamily>();
    return (this.byId[id] = {
      id,
      melds,
      melded,
      isClosed: isClosed(melds),
      norths,
      reds,
      afterCall,
    });
  }
}
