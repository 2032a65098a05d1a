// The network that reads the opponents' rivers. It corrects ExpertBot's guesses, suit by suit.
import { KIND_COUNT } from '../../game/tiles/tile';
import { fractionsByKind } from '../evaluation/kinds';
import type { TableReading } from '../evaluation/reading';
import type { Guesses } from '../evaluation/situation';
import type { Threat } from '../evaluation/threats';
import type { LayerRows } from '../network';
import { RIVER_WIDTH, writeRiver } from './river-features';
import { RANKS, SUITS, SuitNetworks } from './suit-rows';

/**
 * A suit's outputs, which are all logarithms of factors. By rank: for the odds of a wait, and of a
 * copy being in this hand and not the wall. Then the suit's part in three factors for the whole
 * hand: for its odds of tenpai, its value, and the sum of its waits' odds.
 */
const OUTPUT = {
  waits: 0,
  held: RANKS,
  tenpai: 2 * RANKS,
  value: 2 * RANKS + 1,
  width: 2 * RANKS + 2,
};
/** A network's widths are multiples of 4. */
export const READER_OUTPUTS = 24;

/** Keeps a table that is unlike any in training from giving an absurd factor. */
const factorOf = (output: number): number => Math.exp(Math.max(-6, Math.min(6, output)));

export class Reader {
  private readonly networks: SuitNetworks;
  private readonly rows = new Float64Array(SUITS * RIVER_WIDTH);

  constructor(numbers: readonly LayerRows[], honours: readonly LayerRows[]) {
    this.networks = new SuitNetworks(numbers, honours, this.rows);
  }

  reread(table: TableReading, first: Guesses): Guesses {
    // An unseen copy is in the wall or in a hand, each by its size and the hand's factor.
    const sizes = first.threats.map(({ opponent }) => 13 - 3 * opponent.player.melds.length);
    const wall = sizes.reduce((left, size) => left - size, table.unseenTotal);
    const places = new Float64Array(KIND_COUNT).fill(wall);
    const threats = first.threats.map((threat, index) => {
      writeRiver(table, threat, this.rows.fill(0), 0);
      const outputs = this.networks.run();
      for (let kind = 0; kind < KIND_COUNT; kind++) {
        places[kind] += sizes[index] * factorOf(outputOf(outputs, OUTPUT.held, kind));
      }
      return corrected(threat, outputs);
    });
    const inWall = fractionsByKind((kind) =>
      table.unseen[kind] > 0 ? table.unseenTotal / places[kind] : 0,
    );
    return { threats, inWall };
  }
}

function outputOf(outputs: readonly Float64Array[], first: number, kind: number): number {
  return outputs[Math.floor(kind / RANKS)][first + (kind % RANKS)];
}

function corrected(threat: Threat, outputs: readonly Float64Array[]): Threat {
  const overSuits = (output: number): number =>
    factorOf(outputs.reduce((sum, suit) => sum + suit[output], 0));
  const firstOdds = fractionsByKind((kind) => threat.danger[kind] / (1 - threat.danger[kind]));
  const odds = fractionsByKind((kind) =>
    firstOdds[kind] > 0 ? firstOdds[kind] * factorOf(outputOf(outputs, OUTPUT.waits, kind)) : 0,
  );
  // A hand waits somewhere, so what makes one suit safer makes the others more dangerous.
  const scale = (overSuits(OUTPUT.width) * sumOf(firstOdds)) / (sumOf(odds) || 1);
  const tenpai = threat.tenpai * overSuits(OUTPUT.tenpai);
  const dearer = overSuits(OUTPUT.value);
  return {
    opponent: threat.opponent,
    tenpai: tenpai / (tenpai + 1 - threat.tenpai),
    danger: fractionsByKind((kind) => (scale * odds[kind]) / (1 + scale * odds[kind])),
    laterDanger: threat.laterDanger,
    base: dearer * threat.base,
    baseOnDora: dearer * threat.baseOnDora,
    eventualBase: (threat.opponent.isSilent ? 1 : dearer) * threat.eventualBase,
  };
}

const sumOf = (numbers: readonly number[]): number => numbers.reduce((sum, one) => sum + one);
