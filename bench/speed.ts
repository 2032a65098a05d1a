// Single-threaded speed compared with majiang-core.
import { scoreHand, shanten, type Tile, type Win } from 'bgio-riichi';
import { EfficiencyBot, playGame, simulate } from 'bgio-riichi/bots';
import { compare, type Comparison } from './compare';
import { peerScore, peerShanten, playBaselineGame } from './majiang';

const GAMES_PER_BATCH = 500;
const SAMPLE_GAMES = 300;

export function compareGames(actors: string[]): Promise<Comparison> {
  let runs = 0;
  return compare(
    async () => {
      const seed = `bench ${runs++}`;
      return (await simulate({ actors, seed, games: GAMES_PER_BATCH, threads: 1 })).games;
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
  for (let seed = 0; seed < SAMPLE_GAMES; seed++) {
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

/** Input is converted in advance for both sides, and their results must agree. */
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
