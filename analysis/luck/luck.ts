// Measures how much the tiles favoured each seat, with control variates (AIVAT, arXiv:1612.06915).
//
// Let V be any estimate of the final ranks that does not know the order of the wall. At each chance
// event, luck = E[V(outcome)] - V(actual outcome). Its mean is zero for any V and any players, so a
// poor V cannot bias a result: it only removes less variance. V sees all hands, so its output must
// never reach a player during the game.
import type { GameEvent } from '../../game/engine/events';
import { noChanges, potFor, winDeltas } from '../../game/engine/payments';
import { bySeat, type RoundResult } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import { scoreWin } from '../../game/score/score';
import type { Tile } from '../../game/tiles/tile';
import { checkTranscript, type Transcript, type TranscriptRound } from '../../records/record';
import { standingAfter } from '../placement/standing';
import {
  PlayStyle,
  createChanceTracker,
  type ChanceEvent,
  type ChanceTracker,
  type OracleState,
} from './chance-events';
import { addScaled, zeroRanks, type EndingRanks, type Ranks } from './endings';
import { createLuckNetworks, type LuckModel, type LuckNetworks } from './model';
import { RankEstimator } from './rank-estimator';

/** Each seat's luck in a game, in ranks. Higher is luckier: adjusted rank = rank + luck. */
export interface GameLuck {
  /** By seat. The values sum to 0. */
  readonly total: readonly number[];
  /** By round, and then by seat. */
  readonly rounds: readonly (readonly number[])[];
}

let shippedNetworks: LuckNetworks | undefined;
const defaultNetworks = (): LuckNetworks => (shippedNetworks ??= createLuckNetworks());

/** Measures each seat's luck in a game's deals, draws and indicators. Null if a tile is hidden. */
export function luckOf(game: Transcript): GameLuck | null {
  return measureLuck(defaultNetworks(), game);
}

/** Returns a function like `luckOf` that uses a model written by `riichi train-luck`. */
export function luckWith(model: LuckModel): typeof luckOf {
  const networks = createLuckNetworks(model);
  return (game) => measureLuck(networks, game);
}

function measureLuck(networks: LuckNetworks, game: Transcript): GameLuck | null {
  checkTranscript(game);
  if (game.rounds.some(hasHiddenTiles)) return null;
  const luckIn = createLuckMeter(game.rules, networks);
  const sumOf = (parts: readonly Ranks[]): number[] => {
    const sum = bySeat(game.rules, () => 0);
    for (const part of parts) addScaled(sum, part, 1);
    return sum;
  };
  const rounds = game.rounds.map(({ events }) => sumOf(events.map(luckIn)));
  return { total: sumOf(rounds), rounds };
}

/** Returns a function that takes a game's events in order and gives each seat's luck in each. */
export function createLuckMeter(
  rules: Rules,
  networks = defaultNetworks(),
): (event: GameEvent) => Ranks {
  const styles = bySeat(rules, () => new PlayStyle());
  const none: Ranks = bySeat(rules, () => 0);
  let chancesAt: ChanceTracker | null = null;
  let estimator: RankEstimator;
  return (event) => {
    if (event.type === 'deal') {
      chancesAt = createChanceTracker(rules, styles);
      estimator = new RankEstimator(networks, rules.seats);
    }
    // A round that starts from a custom position has no deal, and its luck is not measured.
    if (!chancesAt) return none;
    let luck: number[] | undefined;
    for (const chance of chancesAt(event)) {
      addScaled((luck ??= zeroRanks(rules.seats)), luckAt(estimator, chance), 1);
    }
    if (event.type === 'result') chancesAt = null;
    if (!luck) return none;
    // Centre the luck, since ranks have no fixed sum under rules where ties share a rank.
    const mean = luck.reduce((sum, own) => sum + own) / rules.seats;
    return luck.map((own) => own - mean);
  };
}

/** Returns a function that takes the draws of one round in order and gives each seat's luck. */
export function createDrawLuckMeter(): (state: OracleState, tile: Tile) => Ranks {
  let estimator: RankEstimator | undefined;
  return (state, tile) => {
    estimator ??= new RankEstimator(defaultNetworks(), state.hands.length);
    return luckOfOutcome(tile, state.wall, estimator.ranksByDraw(state));
  };
}

export function hasHiddenTiles({ events }: TranscriptRound): boolean {
  return events.some((event) =>
    event.type === 'deal'
      ? event.hands.includes(null)
      : event.type === 'draw' && event.tile === null,
  );
}

export function luckAt(estimator: RankEstimator, chance: ChanceEvent): Ranks {
  const { state } = chance;
  const { table, hands, wall } = state;
  const ranksIn = (changes: Partial<OracleState>): Ranks =>
    estimator.ranksIn({ ...state, ...changes });

  switch (chance.type) {
    case 'deal': {
      // Every rotation of the hands was equally likely, so the mean over rotations is unbiased.
      const rotated = (by: number): OracleState['hands'] =>
        hands.map((_, seat) => ({ ...hands[(seat + by) % hands.length], seat }));
      const weights = hands.map(() => 1);
      return luckOfOutcome(0, weights, (by) => ranksIn({ hands: rotated(by) }));
    }
    case 'draw':
      return luckOfOutcome(chance.tile, wall, estimator.ranksByDraw(state));
    case 'indicator':
      return luckOfOutcome(chance.tile, wall, (tile) =>
        ranksIn({
          table: { ...table, doraIndicators: [...table.doraIndicators, tile] },
          wall: wall.with(tile, wall[tile] - 1),
        }),
      );
    case 'ura':
      return luckOfOutcome(chance.tile, wall, (tile) =>
        ranksWithUra(state, estimator.endingsAt(state), chance.result, [...chance.earlier, tile]),
      );
  }
}

/** E[V(outcome)] - V(actual). `weights` are the outcomes' unnormalised probabilities. */
function luckOfOutcome(
  actual: number,
  weights: readonly number[],
  ranksAfter: (outcome: number) => Ranks,
): Ranks {
  const totalWeight = weights.reduce((sum, count) => sum + count);
  let luck: number[] | undefined;
  for (let outcome = 0; outcome < weights.length; outcome++) {
    if (weights[outcome] === 0) continue;
    const ranks = ranksAfter(outcome);
    const coefficient = weights[outcome] / totalWeight - Number(outcome === actual);
    addScaled((luck ??= zeroRanks(ranks.length)), ranks, coefficient);
  }
  return luck!;
}

function ranksWithUra(
  { table }: OracleState,
  endings: EndingRanks,
  { reason, winners }: RoundResult,
  uraIndicators: readonly Tile[],
): Ranks {
  const deltas = noChanges(table);
  const seats = winners.map(({ seat }) => seat);
  for (const { seat, hand } of winners) {
    const score = scoreWin({ ...hand, uraIndicators }, table.rules)!;
    addScaled(deltas, winDeltas(table, seat, score, potFor(table, seats, seat)), 1);
  }
  return endings.ranksAt(standingAfter(table, reason, seats.includes(table.dealer), deltas));
}
