// Walks through a game's decisions, with the full state before each.
import { PASS, READY, type Action } from '../game/engine/actions';
import { clone } from '../game/engine/clone';
import { apply, waitingSeats } from '../game/engine/engine';
import type { GameEvent } from '../game/engine/events';
import { firstView } from '../game/engine/follow';
import { sample } from '../game/engine/sample';
import { initialState, type Seat, type State } from '../game/engine/state';
import { dealFrom } from '../game/engine/transitions';
import { borrowView, hasChoice, legalActions } from '../game/engine/view';
import { shuffledWall } from '../game/engine/wall';
import { fastRandom } from '../game/random/fast';
import { keyFromSeed } from '../game/random/seed';
import type { Rules } from '../game/rules/options';
import type { Tile } from '../game/tiles/tile';
import { limitExplanation, type Explanation } from './notes';
import { decisionsSeen } from './one-seat/decisions';
import { rebuildWall } from './rebuild-wall';
import { checkTranscript, type Transcript, type TranscriptRound } from './record';
import { answerOf, tellsAction, turnAction } from './steps';
import { dealOf, onlySeatOf, resultOf } from './transcript';

/** One seat's decision in a recorded game. */
export interface RecordedDecision {
  /** The index in the transcript's rounds. */
  readonly round: number;
  readonly seat: Seat;
  /** Null where the record cannot tell: another's claim would have beaten this seat's. */
  readonly action: Action | null;
  /** The caller's own copy. In a call window, nobody has answered yet. */
  readonly state: State;
  /** What the seat's bot said about it, if the record kept that. */
  readonly explanation?: Explanation;
}

/**
 * Every turn of a game, and every call window in which a seat could do more than pass.
 * One seat's log gives only that seat's, each with a state in which the hidden tiles are guessed.
 */
export function* decisionsOf(transcript: Transcript): Generator<RecordedDecision> {
  checkTranscript(transcript);
  const { rules, seed, rounds } = transcript;
  if (rounds.length === 0) return;
  const onlySeat = onlySeatOf({ rounds });
  if (onlySeat !== null) return yield* decisionsOfSeat(rules, rounds, onlySeat);
  const key = seed ? keyFromSeed(seed) : null;
  let state = initialState(rules, key, dealOf(rounds[0]).start);
  for (const [index, round] of rounds.entries()) {
    // In a game that was replayed leniently, a round need not follow from the one before.
    const { decision } = state.table;
    state = initialState(rules, key, dealOf(round).start);
    state.table.decision = decision;
    let heard = 0;
    const listener = (): void => void heard++;
    dealFrom(state, round.wall ?? wallFor(round, rules), listener);

    while (state.table.step !== 'settlement') {
      const next = round.events.find((event, at) => at >= heard && tellsAction(event));
      if (!next) return;
      const answers = waitingSeats(state).map((seat) => ({
        seat,
        action: state.table.step === 'turn' ? turnAction(next) : answerOf(seat, next),
      }));
      for (const { seat, action } of answers) {
        if (!hasChoice(borrowView(state, seat))) continue;
        const isKnown = action !== PASS || !wasOutbid(state, seat, answers);
        const decision = {
          round: index,
          seat,
          action: isKnown ? action : null,
          state: clone(state),
        };
        const noted = round.notes?.find((note) => note.seat === seat && note.at === heard);
        yield noted ? { ...decision, explanation: limitExplanation(noted) } : decision;
      }
      for (const { seat, action } of answers) apply(state, seat, action, listener);
    }
    for (const seat of waitingSeats(state)) apply(state, seat, READY);
  }
}

function* decisionsOfSeat(
  rules: Rules,
  rounds: Transcript['rounds'],
  seat: Seat,
): Generator<RecordedDecision> {
  const random = fastRandom('hidden tiles');
  for (const [round, { events, notes }] of rounds.entries()) {
    for (const { at, view, action } of decisionsSeen(firstView(rules, seat), events)) {
      const decision = { round, seat, action, state: sample(view, random) };
      const noted = notes?.find((note) => note.seat === seat && note.at === at);
      yield noted ? { ...decision, explanation: limitExplanation(noted) } : decision;
    }
  }
}

const SPARE_KEY = keyFromSeed('tiles that never came into play');

/** Those tiles are shuffled, always alike, so that play can go on in other ways. */
function wallFor(round: TranscriptRound, rules: Rules): Tile[] {
  const { start, hands, indicator } = dealOf(round);
  const steps = round.events.filter((event) => 'tile' in event);
  const winners = (resultOf(round)?.winners ?? []).map(({ seat, from, hand }) => ({
    seat,
    from,
    uraIndicators: hand.uraIndicators,
  }));
  return rebuildWall(
    { start, hands: hands as Tile[][], indicator, steps, ending: { winners } },
    rules,
    shuffledWall(rules, SPARE_KEY, start),
  );
}

/** Whether the window would have closed just the same after some claim of this seat's. */
function wasOutbid(
  state: Readonly<State>,
  seat: Seat,
  answers: readonly { seat: Seat; action: Action }[],
): boolean {
  if (answers.every(({ action }) => action === PASS)) return false;
  const eventsAfter = (own: Action): string => {
    const [copy, events] = [clone(state), [] as GameEvent[]];
    for (const answer of answers) {
      const action = answer.seat === seat ? own : answer.action;
      apply(copy, answer.seat, action, (event) => events.push(event));
    }
    return JSON.stringify(events);
  };
  const recorded = eventsAfter(PASS);
  return legalActions(borrowView(state, seat)).some(
    (action) => action !== PASS && eventsAfter(action) === recorded,
  );
}
