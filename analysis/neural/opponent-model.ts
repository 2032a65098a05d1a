// The opponent model: a network that corrects ExpertBot's beliefs from each opponent's discards.
import { KIND_COUNT } from '../../game/tiles/tile';
import { RANKS, SUITS, floatsByKind } from '../features/encoding';
import { createSuitNetworks, type Layers } from '../models/network';
import type { Threat } from '../opponents/threats';
import type { BeliefRefiner } from '../search/situation';
import { RIVER_WIDTH, writeRiverFeatures } from './river-features';

/**
 * The offsets of a suit's outputs, which are all log factors. `waits` has one per rank for the odds
 * of a wait, and `held` for the odds that a copy is in this hand rather than the wall. The rest are
 * summed over the suits, for the hand's odds of tenpai, its value and the total odds of its waits.
 */
const OUTPUT = {
  waits: 0,
  held: RANKS,
  tenpai: 2 * RANKS,
  value: 2 * RANKS + 1,
  totalWaits: 2 * RANKS + 2,
};
/** The 21 outputs, padded to a multiple of 4. */
export const OPPONENT_OUTPUTS = 24;

/** Clamps the output, so that a table unlike any in training cannot give an extreme factor. */
const factorOf = (output: number): number => Math.exp(Math.max(-6, Math.min(6, output)));

export function createOpponentModel(numbers: Layers, honours: Layers): BeliefRefiner {
  const rows = new Float64Array(SUITS * RIVER_WIDTH);
  const runNetworks = createSuitNetworks(numbers, honours, rows);
  return (table, linear) => {
    // An unseen copy is in the wall or in a hand, in proportion to size times the hand's factor.
    const sizes = linear.threats.map(({ opponent }) => 13 - 3 * opponent.player.melds.length);
    const wall = sizes.reduce((left, size) => left - size, table.unseenTotal);
    const totalWeight = new Float64Array(KIND_COUNT).fill(wall);
    const threats = linear.threats.map((threat, index) => {
      writeRiverFeatures(table, threat, rows.fill(0), 0);
      const outputs = runNetworks();
      for (let kind = 0; kind < KIND_COUNT; kind++) {
        totalWeight[kind] += sizes[index] * factorOf(outputOf(outputs, OUTPUT.held, kind));
      }
      return refineThreat(threat, outputs);
    });
    const wallFactor = floatsByKind((kind) =>
      table.unseen[kind] > 0 ? table.unseenTotal / totalWeight[kind] : 0,
    );
    return { threats, wallFactor };
  };
}

function outputOf(outputs: readonly Float64Array[], offset: number, kind: number): number {
  return outputs[Math.floor(kind / RANKS)][offset + (kind % RANKS)];
}

function refineThreat(threat: Threat, outputs: readonly Float64Array[]): Threat {
  const overSuits = (output: number): number =>
    factorOf(outputs.reduce((sum, suit) => sum + suit[output], 0));
  const linearOdds = floatsByKind((kind) => threat.danger[kind] / (1 - threat.danger[kind]));
  const odds = floatsByKind((kind) =>
    linearOdds[kind] > 0 ? linearOdds[kind] * factorOf(outputOf(outputs, OUTPUT.waits, kind)) : 0,
  );
  // Renormalise: a tenpai hand waits on something, so one safer suit makes the others riskier.
  const scale = (overSuits(OUTPUT.totalWaits) * sumOf(linearOdds)) / (sumOf(odds) || 1);
  const tenpai = threat.tenpai * overSuits(OUTPUT.tenpai);
  const valueFactor = overSuits(OUTPUT.value);
  return {
    opponent: threat.opponent,
    tenpai: tenpai / (tenpai + 1 - threat.tenpai),
    danger: floatsByKind((kind) => (scale * odds[kind]) / (1 + scale * odds[kind])),
    laterDanger: threat.laterDanger,
    base: valueFactor * threat.base,
    baseOnDora: valueFactor * threat.baseOnDora,
    eventualBase: (threat.opponent.isSilent ? 1 : valueFactor) * threat.eventualBase,
  };
}

const sumOf = (numbers: readonly number[]): number => numbers.reduce((sum, value) => sum + value);
