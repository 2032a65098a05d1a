import { checkEvent, type GameEvent } from '../game/engine/events';
import type { RoundResult, Seat } from '../game/engine/state';
import { shuffledWall } from '../game/engine/wall';
import { InputError } from '../game/errors';
import type { Key } from '../game/random/chacha';
import { keyFromSeed, seedText, type Seed } from '../game/random/seed';
import type { Rules } from '../game/rules/options';
import { checkedRules } from '../game/rules/resolve';
import type { DecisionNote } from './notes';
import type { Transcript, TranscriptRound } from './record';

/** A game that was just played, as `transcribe` takes it. */
export interface PlayedEvents {
  readonly rules: Rules;
  readonly players: readonly string[];
  /** With the game's seed, the transcript gets its walls. */
  readonly seed?: Seed;
  /** All that a listener heard, with nothing hidden. */
  readonly events: readonly GameEvent[];
  /** Bots' notes on their decisions: a list for each round, in the order of the rounds. */
  readonly notes?: readonly (readonly DecisionNote[] | undefined)[];
}

/** Makes a game that was just played ready for `writeRecord`. */
export function transcribe(game: PlayedEvents): Transcript {
  if (!Array.isArray(game?.events) || !Array.isArray(game.players)) {
    throw new InputError('transcribe takes { rules, players, events }');
  }
  const rules = checkedRules(game.rules);
  game.events.forEach(checkEvent);
  return transcribeWithKey(
    { ...game, rules },
    game.seed === undefined ? null : keyFromSeed(game.seed),
  );
}

/** The same with the walls of a key, for a match that had no seed. */
export function transcribeWithKey(
  { rules, players, seed, events, notes }: PlayedEvents,
  key: Key | null,
): Transcript {
  const rounds: { wall: TranscriptRound['wall']; events: GameEvent[] }[] = [];
  let outcome: Transcript['outcome'] = null;
  for (const event of events) {
    if (event.type === 'deal' && event.hands.includes(null)) {
      throw new InputError('a record needs the events with nothing hidden');
    }
    if (event.type === 'deal') {
      rounds.push({ wall: key && shuffledWall(rules, key, event.start), events: [] });
    }
    if (event.type === 'gameOver') outcome = event.outcome;
    else if (event.type !== 'nextRound') rounds.at(-1)?.events.push(event);
  }
  return {
    rules,
    players,
    seed: seed === undefined ? seed : seedText(seed),
    rounds: rounds.map((round, at) =>
      notes?.[at]?.length ? { ...round, notes: notes[at] } : round,
    ),
    outcome,
    warnings: [],
  };
}

export function dealOf({ events }: TranscriptRound): Extract<GameEvent, { type: 'deal' }> {
  return events[0] as Extract<GameEvent, { type: 'deal' }>;
}

/** For one seat's log, in which the other hands are hidden, that seat. Otherwise null. */
export function onlySeatOf({ rounds }: Pick<Transcript, 'rounds'>): Seat | null {
  const hands = rounds.length > 0 ? dealOf(rounds[0]).hands : [];
  return hands.includes(null) ? hands.findIndex(Boolean) : null;
}

export function resultOf({ events }: TranscriptRound): RoundResult | null {
  const last = events.at(-1)!;
  return last.type === 'result' ? last.result : null;
}
