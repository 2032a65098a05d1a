import { NINE_TERMINALS, PASS, RON, TSUMO, type Action } from '../../game/engine/actions';
import { checkedStart } from '../../game/engine/create';
import { apply, waitingSeats } from '../../game/engine/engine';
import { dealToHand, drawToHand } from '../../game/engine/hand-effects';
import { resultAfterDiscard } from '../../game/engine/settlement';
import {
  activeSeats,
  initialState,
  tilesOnTable,
  type Seat,
  type State,
} from '../../game/engine/state';
import { showGameOver, showResult } from '../../game/engine/table-effects';
import { HAND_SIZE, drawsInRound, indicatorIndex, wallSize } from '../../game/engine/wall';
import { InputError, quote } from '../../game/errors';
import { checkCopies } from '../../game/rules/tile-set';
import { countTiles } from '../../game/tiles/counts';
import { isClosed, isKan } from '../../game/tiles/meld';
import { checkTextOrBytes, decodeText } from '../decode';
import { parseJsonDocuments } from '../json';
import { parseDocument } from '../schemas';
import { checkRound, ensure } from './check';
import { positionHeadSchema, positionSchema, type StoredPosition } from './format';

/** Parses the output of `formatPosition`. Throws an InputError if the position is impossible. */
export function parsePosition(text: string | Uint8Array): State {
  const position = readJson(text);
  const { rules, key, wind, dealer, honba, sticks, step, ending, players } = position;
  const scores = players.map(({ score }) => score);
  const start = checkedStart(rules, { wind, dealer, honba, sticks, scores });
  const state = initialState(rules, key, start);
  const hasEnded = step === 'settlement' || step === 'over';
  ensure(hasEnded === !!ending, 'a round has an ending if and only if it is settled or over');

  if (step === 'deal') checkUndealt(position);
  else restoreRound(state, position);
  if (ending) settle(state, ending);
  if (step === 'over') {
    ensure(!state.table.result!.next, 'the game is not over after this round');
    showGameOver(state.table);
  }
  ensure(state.table.step === step, `a ${step} cannot have this offer`);
  state.table.decision = position.decision;
  applyAnswers(state, position);
  return state;
}

function readJson(text: string | Uint8Array): StoredPosition {
  checkTextOrBytes(text);
  const { documents, isTruncated } = parseJsonDocuments(decodeText(text));
  if (isTruncated) throw new InputError('the position is cut short');
  if (documents.length !== 1) {
    throw new InputError(`expected one position, but found ${documents.length}`);
  }
  parseDocument(positionHeadSchema, documents[0]);
  return parseDocument(positionSchema, documents[0]);
}

function checkUndealt({ wall, indicators, offer, players }: StoredPosition): void {
  const hasTiles = players.some(
    ({ hand, drawn, river, melds, norths }) =>
      hand.length + river.length + melds.length + norths > 0 || drawn !== null,
  );
  ensure(!hasTiles && !offer && wall.length + indicators === 0, 'it has tiles before the deal');
}

/** Restores the table and the hands at a turn or in a call window. */
function restoreRound(state: State, position: StoredPosition): void {
  const { table, hands } = state;
  const { rules, wall, offer, players } = position;
  const expected = wallSize(rules);
  ensure(wall.length === expected, `the wall has ${wall.length} tiles, not ${expected}`);
  ensure(position.turn < rules.seats, `there is no seat ${position.turn}`);
  state.wall = wall;
  table.step = offer ? 'callWindow' : 'turn';
  table.turn = position.turn;
  table.turnBegan = position.turnBegan;
  table.offer = offer;
  table.doraIndicators = Array.from(
    { length: position.indicators },
    (_, earlier) => wall[indicatorIndex(rules, earlier)],
  );
  table.players = players.map(({ score, river, melds, norths, riichi, ippatsu, liabilities }) => {
    return { score, river, melds, norths, riichi, ippatsu, liabilities };
  });

  const faceUp = tilesOnTable(table);
  const held = players.flatMap(({ hand, drawn }) => (drawn === null ? hand : [...hand, drawn]));
  // The hand lookup tables assume that no kind has a fifth copy.
  checkCopies(rules, [...faceUp, ...held]);
  players.forEach(({ hand, drawn, missedWin, melds }, seat) => {
    const isToPlay = !offer && seat === table.turn;
    const hasCalled = isToPlay && table.turnBegan === 'call';
    const size = HAND_SIZE - 3 * melds.length + Number(hasCalled);
    ensure(hand.length === size, `seat ${seat} holds ${hand.length} tiles instead of ${size}`);
    ensure(
      (drawn !== null) === (isToPlay && !hasCalled),
      `seat ${seat} ${drawn === null ? 'needs a' : 'can have no'} drawn tile`,
    );
    dealToHand(hands[seat], hand);
    if (drawn !== null) drawToHand(hands[seat], drawn);
    hands[seat].missedWin = missedWin;
  });

  const melds = table.players.flatMap((player) => player.melds);
  const norths = players.reduce((sum, player) => sum + player.norths, 0);
  const draws = faceUp.length - position.indicators + held.length - HAND_SIZE * rules.seats;
  table.faceUp = countTiles(faceUp);
  table.tilesLeft = drawsInRound(rules) - draws;
  table.discards = players.reduce((sum, { river }) => sum + river.length, 0);
  table.kans = melds.filter(isKan).length;
  table.replacements = table.kans + norths - Number(offer !== null && offer.source !== 'discard');
  table.interrupted = table.replacements > 0 || !isClosed(melds);
  state.waiting = activeSeats(table);
  checkRound(state);
}

/** Ends the round in the engine, so that scores and payments are recomputed and not trusted. */
function settle(state: State, { reason, winners }: NonNullable<StoredPosition['ending']>): void {
  const { table } = state;
  if (table.step === 'turn') apply(state, table.turn, reason === 'tsumo' ? TSUMO : NINE_TERMINALS);
  else if (reason === 'ron' || reason === 'tripleRon') {
    const answerOf = (seat: Seat): Action =>
      reason === 'tripleRon' || winners.includes(seat) ? RON : PASS;
    for (const seat of waitingSeats(state)) apply(state, seat, answerOf(seat));
  } else {
    // Closing the window again would take a riichi's deposit twice.
    const result = table.offer!.source === 'discard' && resultAfterDiscard(state);
    if (result) showResult(table, result);
  }
  const { result } = table;
  const isSame =
    result?.reason === reason && result.winners.map(({ seat }) => seat).join() === winners.join();
  ensure(isSame, `the round does not end by ${reason} with these winners`);
}

/** Applies the answers of the seats that have already responded. */
function applyAnswers(state: State, { waiting, claims, step }: StoredPosition): void {
  state.waiting = activeSeats(state.table);
  const asked = waitingSeats(state);
  ensure(
    waiting.every((seat) => asked.includes(seat)) && (waiting.length > 0 || step === 'over'),
    `it can wait only for one or more of the seats ${quote(asked)}`,
  );
  const answered = asked.filter((seat) => !waiting.includes(seat));
  for (const { seat, action } of claims) {
    ensure(answered.includes(seat), `seat ${seat} has a claim, but has not answered`);
    apply(state, seat, action);
  }
  for (const seat of answered) state.waiting &= ~(1 << seat);
}
