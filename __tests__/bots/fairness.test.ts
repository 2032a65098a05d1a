import { isDeepStrictEqual } from 'node:util';
import { clone, hasChoice, viewOf } from 'bgio-riichi';
import { CompactObserver, TensorObserver } from 'bgio-riichi/training';
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { takeDeal } from '../../game/engine/hand-effects';
import { borrowView } from '../../game/engine/view';
import { indicatorIndex, nextDrawIndex, replacementIndex } from '../../game/engine/wall';
import { shuffle } from '../../game/random/fast';
import { VARIED_RULES, playRandomly } from '../support/random-play';

/** Deals all that a seat cannot see anew, without `sample`, which starts from the view. */
function withOtherHiddenTiles(state, seat, random) {
  const { table, wall } = state;
  const other = { ...clone(state), wall: [...wall], key: state.key.toReversed(), claims: [] };
  const places = [...wall.keys()].filter(
    (index) =>
      (index >= nextDrawIndex(wall, table) &&
        index <= replacementIndex(table.rules, table.replacements)) ||
      (index > replacementIndex(table.rules, 0) &&
        index <= indicatorIndex(table.rules, table.doraIndicators.length)),
  );
  const hands = other.hands.filter((hand) => hand.seat !== seat);
  const hidden = [...places.map((index) => wall[index]), ...hands.flatMap(({ tiles }) => tiles)];
  shuffle(hidden, random);
  for (const index of places) other.wall[index] = hidden.pop();
  for (const hand of hands) takeDeal(hand, hidden.splice(0, hand.tiles.length));
  return other;
}

function pairsOfWorlds(rules) {
  const pairs = [];
  playRandomly(rules, 1, {
    before(state, seat, random) {
      if (!hasChoice(viewOf(state, seat))) return;
      pairs.push({ seat, worlds: [clone(state), withOtherHiddenTiles(state, seat, random)] });
    },
  });
  expect(pairs.length).toBeGreaterThan(50);
  expect(pairs.some(({ worlds }) => isDeepStrictEqual(worlds[0].hands, worlds[1].hands))).toBe(
    false,
  );
  return pairs;
}

const choiceOf = (Bot, G, seat) => new Bot({ seed: 1 }).play({ G }, String(seat));

describe.each(VARIED_RULES)('when only hidden tiles change under %j', (rules) => {
  let pairs;
  beforeAll(() => {
    pairs = pairsOfWorlds(rules);
  });

  test.each([
    ['TensorObserver', new TensorObserver(), 1],
    ['CompactObserver', new CompactObserver(), 5],
  ])('no observation of %s changes', (_, observer, stride) => {
    const changed = pairs.filter(({ seat, worlds }, pair) => {
      if (pair % stride !== 0) return false;
      const [real, other] = worlds.map((state) => observer.observe(borrowView(state, seat)));
      return real.some((value, index) => value !== other[index]);
    });
    expect(changed).toEqual([]);
  });

  // boardgame.io's `play` hands a bot the whole state, so a bot could cheat there if anywhere.
  test.each(Object.entries(BUILT_IN_BOTS))('no choice of %s changes', async (_, Bot) => {
    for (const { seat, worlds } of pairs.filter((_, index) => index % 7 === 0)) {
      const [real, other] = await Promise.all(worlds.map((G) => choiceOf(Bot, G, seat)));
      expect(other).toEqual(real);
    }
  });
});
