// Which round comes next, and when the game ends.
import { ranksOf } from './outcome';
import { nextSeat, type EndReason, type RoundResult, type RoundStart, type Table } from './state';

type Ending = Omit<RoundResult, 'next'>;

export const WINDS_IN_GAME = { 'one-round': 0, east: 1, 'east-south': 2 } as const;

function isAbort(reason: EndReason): boolean {
  return reason !== 'tsumo' && reason !== 'ron' && reason !== 'exhaustive' && reason !== 'nagashi';
}

/** Wins show the winners' hands and draws the tenpai hands, so either way it is the same test. */
function dealerRepeats({ dealer }: Readonly<Table>, { reason, shown }: Ending): boolean {
  return isAbort(reason) || shown[dealer] !== null;
}

function dealerStops(
  { rules, dealer }: Readonly<Table>,
  { reason, winners, scores }: Ending,
): boolean {
  if (rules.dealerStop === 'never' || isAbort(reason)) return false;
  if (rules.dealerStop === 'win' && winners.length === 0) return false;
  return scores[dealer] >= rules.targetScore && ranksOf(scores, rules)[dealer] === 1;
}

function endsGame(table: Readonly<Table>, ending: Ending): boolean {
  const { rules } = table;
  if (rules.length === 'one-round') return true;
  if (rules.bust && ending.scores.some((score) => score < 0)) return true;

  const roundsPlayed = table.wind * rules.seats + table.dealer + 1;
  const winds = WINDS_IN_GAME[rules.length];
  if (roundsPlayed < winds * rules.seats) return false;
  // A dealer's repeat takes priority over another player reaching the target.
  if (dealerRepeats(table, ending)) return dealerStops(table, ending);
  if (roundsPlayed >= (winds + rules.extensionWinds) * rules.seats) return true;
  return ending.scores.some((score) => score >= rules.targetScore);
}

/** The round that follows this ending, or null if the game is over. */
export function roundAfter(table: Readonly<Table>, ending: Ending): RoundStart | null {
  if (endsGame(table, ending)) return null;
  const repeats = dealerRepeats(table, ending);
  const isWon = ending.winners.length > 0;
  const dealer = repeats ? table.dealer : nextSeat(table, table.dealer);
  return {
    wind: !repeats && dealer === 0 ? table.wind + 1 : table.wind,
    dealer,
    honba: repeats || !isWon ? table.honba + 1 : 0,
    sticks: isWon ? 0 : table.sticks,
    scores: ending.scores,
  };
}
