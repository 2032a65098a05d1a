// Our speed on one thread, beside majiang-core's.
import { scoreHand, shanten, type Rules, type Tile, type Win, resolveRules } from 'bgio-riichi';
import { EfficiencyBot, playGame } from 'bgio-riichi/bots';
import { compare, type Comparison } from './compare';
import { peerScore, peerShanten, playBaselineGame } from './majiang';

/** The compiled simulator, which is what `riichi simulate -t 1` runs. */
const { simulate } =
  require('../dist/arena/run/node/simulate') as typeof import('../arena/run/node/simulate');

const GAMES_AT_A_TIME = 500;
const HANDS_FROM_GAMES = 300;

export function compareGames(actors: string[]): Promise<Comparison> {
  const rules: Rules = resolveRules('tenhou');
  let runs = 0;
  return compare(
    async () => {
      const experiment = {
        rules,
        seed: `bench ${runs++}`,
        actors,
        duplicate: false,
        engine: 'direct',
      } as const;
      return (await simulate(experiment, { games: GAMES_AT_A_TIME, threads: 1 })).games;
    },
    () => (playBaselineGame(), 1),
  );
}

export interface Hands {
  readonly dealt: Tile[][];
  readonly wins: Win[];
}

/** Deals and winning hands from real play. */
export async function collectHands(): Promise<Hands> {
  const hands: Hands = { dealt: [], wins: [] };
  for (let seed = 0; seed < HANDS_FROM_GAMES; seed++) {
    await playGame({
      seed,
      bots: [EfficiencyBot, EfficiencyBot, EfficiencyBot, EfficiencyBot],
      listener: (event) => {
        if (event.type === 'deal') hands.dealt.push(...event.hands.map((tiles) => [...tiles!]));
        if (event.type === 'result') {
          hands.wins.push(...event.result.winners.map(({ hand }) => hand));
        }
      },
    });
  }
  return hands;
}

/** Both sides get their input ready-made, and must give the same answers. */
function compareCalls<Input>(
  inputs: readonly Input[],
  ours: (input: Input) => number,
  preparePeer: (input: Input) => () => number,
): Promise<Comparison> {
  const calls = inputs.map(preparePeer);
  const expected = calls.reduce((sum, call) => sum + call(), 0);
  const checked = (sum: number): number => {
    if (sum !== expected) throw new Error(`the answers add up to ${sum}, not ${expected}`);
    return inputs.length;
  };
  return compare(
    () => checked(inputs.reduce((sum, input) => sum + ours(input), 0)),
    () => checked(calls.reduce((sum, call) => sum + call(), 0)),
  );
}

export function compareShanten({ dealt, wins }: Hands): Promise<Comparison> {
  const closedWins = wins.filter(({ melds }) => melds.length === 0).map(({ tiles }) => tiles);
  return compareCalls<readonly Tile[]>([...dealt, ...closedWins], shanten, peerShanten);
}

export function compareScoring({ wins }: Hands): Promise<Comparison> {
  return compareCalls(
    wins,
    (win) => scoreHand(win)!.points,
    (win) => {
      const call = peerScore(win);
      return () => call()!.defen;
    },
  );
}
