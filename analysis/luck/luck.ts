// How much the tiles favoured each seat, by control variates (AIVAT, arXiv:1612.06915).
//
// Let V be any estimate of the final ranks that does not know the order of the wall. At each
// chance event, the luck is the mean of V over all that could have come, less V after what came.
// That averages to zero whatever V and the players are, so a poor V cannot bias a result: it only
// removes less noise. V sees every hand, so it must never serve a seat during its game.
import type { GameEvent } from '../../game/engine/events';
import { noChanges, potFor, winDeltas } from '../../game/engine/payments';
import { bySeat, type RoundResult } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import { scoreWin } from '../../game/score/score';
import type { Tile } from '../../game/tiles/tile';
import { checkTranscript, type Transcript, type TranscriptRound } from '../../records/record';
import { standingAfter } from '../evaluation/standing';
import { Habits, chanceFinder, type Chance, type Scene } from './chances';
import { addScaled, noRanks, type Endings, type Ranks } from './endings';
import { Judge } from './judge';
import { SHIPPED_MODEL, checkLuckModel, networksOf, type LuckModel, type Networks } from './model';

/** Each seat's luck in ranks. More is luckier, so a rank without its luck is the rank plus this. */
export interface GameLuck {
  /** By seat. They add up to 0. */
  readonly total: readonly number[];
  /** By round, and then by seat. */
  readonly rounds: readonly (readonly number[])[];
}

let shippedNetworks: Networks | undefined;

const usualNetworks = (): Networks => (shippedNetworks ??= networksOf(SHIPPED_MODEL));

/** What the deals, draws and indicators of a game gave each seat, or null if any tile is hidden. */
export function luckOf(game: Transcript): GameLuck | null {
  return luckBy(usualNetworks(), game);
}

/** Gives a function like `luckOf` that judges by the parsed file of `riichi train-luck`. */
export function luckWith(model: LuckModel): typeof luckOf {
  const networks = networksOf(checkLuckModel(model));
  return (game) => luckBy(networks, game);
}

function luckBy(networks: Networks, game: Transcript): GameLuck | null {
  checkTranscript(game);
  if (game.rounds.some(hidesTiles)) return null;
  const luckIn = luckMeter(game.rules, networks);
  const sumOf = (parts: readonly Ranks[]): number[] => {
    const sum = bySeat(game.rules, () => 0);
    for (const part of parts) addScaled(sum, part, 1);
    return sum;
  };
  const rounds = game.rounds.map(({ events }) => sumOf(events.map(luckIn)));
  return { total: sumOf(rounds), rounds };
}

/** Makes a function that is given a game's events in turn, and tells each seat's luck in each. */
export function luckMeter(rules: Rules, networks = usualNetworks()): (event: GameEvent) => Ranks {
  const habits = bySeat(rules, () => new Habits());
  const none: Ranks = bySeat(rules, () => 0);
  let round: { chancesAt: ReturnType<typeof chanceFinder>; judge: Judge } | null = null;
  return (event) => {
    // A round counts only from its deal.
    if (event.type === 'deal') {
      round = { chancesAt: chanceFinder(rules, habits), judge: new Judge(networks, rules.seats) };
    }
    if (!round) return none;
    let luck: number[] | undefined;
    for (const chance of round.chancesAt(event)) {
      addScaled((luck ??= noRanks(rules.seats)), luckAt(round.judge, chance), 1);
    }
    if (event.type === 'result') round = null;
    if (!luck) return none;
    // Where equal scores share a rank, ranks have no fixed sum.
    const mean = luck.reduce((sum, own) => sum + own) / rules.seats;
    return luck.map((own) => own - mean);
  };
}

/** Makes a function that is given the draws of one round in turn, and tells each seat's luck. */
export function drawLuckMeter(): (scene: Scene, tile: Tile) => Ranks {
  let judge: Judge | undefined;
  return (scene, tile) => {
    judge ??= new Judge(usualNetworks(), scene.hands.length);
    return luckOfOutcome(tile, scene.wall, judge.ranksByDraw(scene));
  };
}

export function hidesTiles({ events }: TranscriptRound): boolean {
  return events.some((event) =>
    event.type === 'deal'
      ? event.hands.includes(null)
      : event.type === 'draw' && event.tile === null,
  );
}

export function luckAt(judge: Judge, chance: Chance): Ranks {
  const { scene } = chance;
  const { table, hands, wall } = scene;
  const ranksIn = (changes: Partial<Scene>): Ranks => judge.ranksIn({ ...scene, ...changes });

  switch (chance.type) {
    case 'deal': {
      // The same hands were as likely to come in each rotation, so their mean is an exact one.
      const rotated = (by: number): Scene['hands'] =>
        hands.map((_, seat) => ({ ...hands[(seat + by) % hands.length], seat }));
      return luckOfOutcome(
        0,
        hands.map(() => 1),
        (by) => ranksIn({ hands: rotated(by) }),
      );
    }
    case 'draw':
      return luckOfOutcome(chance.tile, wall, judge.ranksByDraw(scene));
    case 'indicator':
      return luckOfOutcome(chance.tile, wall, (tile) =>
        ranksIn({
          table: { ...table, doraIndicators: [...table.doraIndicators, tile] },
          wall: wall.with(tile, wall[tile] - 1),
        }),
      );
    case 'ura':
      return luckOfOutcome(chance.tile, wall, (tile) =>
        ranksWithUra(scene, judge.endingsAt(scene), chance.result, [...chance.earlier, tile]),
      );
  }
}

/** `ways` says in how many equally likely ways each outcome could come about. */
function luckOfOutcome(
  actual: number,
  ways: readonly number[],
  ranksAfter: (outcome: number) => Ranks,
): Ranks {
  const allWays = ways.reduce((sum, count) => sum + count);
  let luck: number[] | undefined;
  for (let outcome = 0; outcome < ways.length; outcome++) {
    if (ways[outcome] === 0) continue;
    const ranks = ranksAfter(outcome);
    const surprise = ways[outcome] / allWays - Number(outcome === actual);
    addScaled((luck ??= noRanks(ranks.length)), ranks, surprise);
  }
  return luck!;
}

function ranksWithUra(
  { table }: Scene,
  endings: Endings,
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
