// Corrects for the omissions and quirks of other programs' mjai logs.
import type { Seat } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import { resolveRules } from '../../game/rules/resolve';
import { isRed, kindOf, redFive, suitOf, type Tile } from '../../game/tiles/tile';
import { maxCopiesInRound, type RecordedStep, type RoundRecord } from '../record';
import type { GameMessageOf } from './messages';

const SEAT_FIELDS = ['actor', 'target', 'oya', 'pao', 'id'];
const LIST_FIELDS = ['names', 'tehais', 'scores', 'deltas', 'tenpais', 'results'];

/** Rotates the seats so that the first dealer is seat 0. akochan lets any seat deal first. */
export function rotateSeats<Message extends object>(
  message: Message,
  firstDealer: number,
): Message {
  const fields = Object.entries(message).map(([field, value]: [string, unknown]) => {
    if (SEAT_FIELDS.includes(field) && typeof value === 'number') {
      return [field, (value + 4 - firstDealer) % 4];
    }
    if (!LIST_FIELDS.includes(field) || !Array.isArray(value)) return [field, value];
    return [field, [...value.slice(firstDealer), ...value.slice(0, firstDealer)]];
  });
  return Object.fromEntries(fields) as Message;
}

/** Whether a round's first indicator comes straight after an open or added kan. */
function hasImmediateKanDora({ steps }: RoundRecord): boolean {
  const first = steps.findIndex((step) => step.type === 'meld' && step.meld.tiles.length === 4);
  const kan = steps[first];
  const isOpen = kan?.type === 'meld' && kan.meld.type !== 'closedKan';
  return isOpen && steps[first + 1]?.type === 'indicator';
}

/** A first guess at the rules, from the log's likely source and from what the game shows. */
export function guessRules(
  head: GameMessageOf<'start_game'> | undefined,
  rounds: readonly RoundRecord[],
  seats: 3 | 4,
  isOver: boolean,
): Rules {
  const reds = [0, 1, 2].map((suit) => maxCopiesInRound(rounds, redFive(suit)));
  const hidesTiles = rounds.some(({ hands }) => hands.some((tiles) => tiles.length === 0));
  const hasReds = reds.some((count) => count > 0) || (head?.aka_flag ?? hidesTiles);
  // In a log without results, such as Akagi's, no difference would reveal a wrong length.
  const last = rounds.at(-1);
  const endsInEast =
    isOver && !last?.ending && last?.start.wind === 0 && last.start.dealer === seats - 1;
  return resolveRules({
    preset: `${head?.majsoul ? 'majsoul' : 'tenhou'}${seats === 3 ? '-sanma' : ''}`,
    length: (head && readGameLength(head)) ?? (endsInEast ? 'east' : 'east-south'),
    redFives: reds.map((count) => Math.min(4, Math.max(Number(hasReds), count))),
    ...(rounds.some(({ ending }) => ending?.winners.length === 3) && { multipleRon: 'triple' }),
    ...(rounds.some(hasImmediateKanDora) && { openKanDora: 'immediate' }),
  });
}

export function readGameLength(head: GameMessageOf<'start_game'>): Rules['length'] | undefined {
  if (head.kyoku_first !== undefined) return head.kyoku_first === 4 ? 'east' : 'east-south';
  const name = head.gametype ?? head.majsoul?.game_length;
  if (name === 'tonpu' || name === 'east') return 'east';
  return name === 'tonnan' || name === 'south' ? 'east-south' : undefined;
}

/** Whether `end_game` only closes an excerpt. convlog writes it even after a single round. */
export function endsAnExcerpt(
  head: GameMessageOf<'start_game'> | undefined,
  end: GameMessageOf<'end_game'>,
  rounds: readonly RoundRecord[],
  { seats, length }: Rules,
): boolean {
  if (head?.kyoku_first === undefined || head.bgio_riichi || end.scores) return false;
  const [first, last] = [rounds[0], rounds.at(-1)!].map(
    ({ start }) => start.wind * seats + start.dealer,
  );
  return first > 0 || last < (length === 'east' ? 1 : 2) * seats - 1;
}

/** Mortal, Akagi and others write a red five in every kan of fives, even if the rules have none. */
export function fixFalseReds(step: RecordedStep, { redFives }: Rules): RecordedStep {
  if (step.type !== 'meld' || step.meld.tiles.length !== 4) return step;
  const real = (tile: Tile): Tile =>
    isRed(tile) && redFives[suitOf(kindOf(tile))] === 0 ? kindOf(tile) : tile;
  return { ...step, meld: { ...step.meld, tiles: step.meld.tiles.map(real) } };
}

/** A dealer who is dealt 14 tiles draws none, so the first discard's `tsumogiri` is unreliable. */
export function fixFirstDiscard({ start, hands, steps }: RoundRecord): RecordedStep[] {
  const [draw, discard] = steps;
  const dealt = hands[start.dealer];
  if (draw?.type !== 'draw' || discard?.type !== 'discard' || !dealt?.length) return [...steps];
  const drawn = discard.tile === draw.tile && (discard.drawn || !dealt.includes(discard.tile));
  return steps.with(1, { ...discard, drawn });
}

/**
 * Akagi sends its bot `reach` whenever the bot advises riichi, whatever the player then does. Only
 * `reach_accepted` shows whether riichi was declared.
 */
export function fixRiichiFlags(steps: readonly RecordedStep[], seat: Seat): RecordedStep[] {
  return steps.map((step, index) => {
    if (step.type !== 'discard' || step.seat !== seat) return step;
    const next = steps.find(({ type }, at) => at > index && type !== 'indicator');
    return next ? { ...step, riichi: next.type === 'deposit' } : step;
  });
}
