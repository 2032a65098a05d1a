// Prepared rounds: say what is dealt and drawn, then play actions as text.
import {
  PASS,
  READY,
  apply,
  defaultAction,
  formatAction,
  legalActions,
  outcome,
  parseAction,
  parseTiles,
  resolveRules,
  viewOf,
  waitingSeats,
  whyIllegal,
} from 'bgio-riichi';
import { firstRound, initialState } from '../../game/engine/state';
import { dealFrom } from '../../game/engine/transitions';
import * as walls from '../../game/engine/wall';
import { fastRandom, shuffle } from '../../game/random/fast';
import { tileSet } from '../../game/rules/tile-set';

/** `draws` come first and `lastDraws` last. Whatever is not named is filled in, always alike. */
function buildWall(rules, dealer, { hands = [], draws = '', lastDraws = '', ...dead }) {
  const wall = Array(walls.wallSize(rules)).fill(null);
  const rest = tileSet(rules);
  const place = (text = '', indexOf) =>
    parseTiles(text).forEach((tile, at) => {
      if (!rest.includes(tile)) throw new Error(`the scenario has too many of a tile in ${text}`);
      rest.splice(rest.indexOf(tile), 1);
      wall[indexOf(at)] = tile;
    });

  hands.forEach((hand, seat) =>
    place(hand, (at) => walls.dealtIndex((seat - dealer + rules.seats) % rules.seats) + at),
  );
  const firstOfLast = walls.drawsInRound(rules) - parseTiles(lastDraws).length;
  place(draws, (at) => walls.drawIndex(rules, at));
  place(lastDraws, (at) => walls.drawIndex(rules, firstOfLast + at));
  place(dead.replacements, (at) => walls.replacementIndex(rules, at));
  place(dead.indicators, (at) => walls.indicatorIndex(rules, at));
  place(dead.ura, (at) => walls.uraIndex(rules, at));
  // `buried` tiles go to the ura indicators' far end and beyond, where nobody draws them.
  place(dead.buried, (at) => walls.uraIndex(rules, 1 + at));
  shuffle(rest, fastRandom('filler'));
  return wall.map((tile) => tile ?? rest.pop());
}

export function scenario({ rules: input = {}, start = {}, ...tiles }) {
  const rules = resolveRules(input);
  const state = initialState(rules, null, { ...firstRound(rules), ...start });
  const events = [];
  const act = (seat, action) => apply(state, seat, action, (event) => events.push(event));
  const wall = buildWall(rules, state.table.dealer, tiles);
  dealFrom(state, wall, (event) => events.push(event));

  const round = {
    state,
    events,
    wall,
    get table() {
      return state.table;
    },
    get result() {
      return state.table.result;
    },
    legal: (seat) => legalActions(viewOf(state, seat)).map(formatAction),
    refusal: (seat, text) => whyIllegal(viewOf(state, seat), parseAction(text))?.code ?? null,
    yaku: (winner = 0) => round.result.winners[winner].score.yaku.map(({ id }) => id),

    /** Closes an open call window with these answers by seat; the others pass. */
    answer(claims = {}) {
      for (const [seat, text] of Object.entries(claims)) act(Number(seat), parseAction(text));
      while (state.table.step === 'callWindow') act(waitingSeats(state)[0], PASS);
      return round;
    },
    /** Plays each action for the seat whose turn it is. `-` discards the drawn tile. */
    play(...texts) {
      for (const text of texts) {
        round.answer();
        const { turn } = state.table;
        act(turn, text === '-' ? defaultAction(viewOf(state, turn)) : parseAction(text));
      }
      return round;
    },
    /** Discards drawn tiles until a seat has drawn and that many are left. */
    skipUntil(tilesLeft) {
      while (round.answer().table.tilesLeft > tilesLeft) round.play('-');
      return round;
    },
    exhaust: () => round.skipUntil(0).play('-').answer(),
    /** Acknowledges the result, and gives the outcome if that ends the game. */
    leave() {
      for (const seat of waitingSeats(state)) act(seat, READY);
      return outcome(state);
    },
  };
  return round;
}
