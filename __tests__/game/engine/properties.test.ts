import { isDeepStrictEqual } from 'node:util';
import {
  ACTION_COUNT,
  IllegalActionError,
  PASS,
  READY,
  actionInfo,
  apply,
  clone,
  createState,
  defaultAction,
  eventFor,
  firstView,
  followEvent,
  formatAction,
  hasChoice,
  isLegal,
  legalActions,
  outcome,
  parseAction,
  passIdleSeats,
  proceed,
  resolveRules,
  sample,
  shanten,
  sortTiles,
  unseenCopies,
  viewOf,
  waitingSeats,
  kindOf,
} from 'bgio-riichi';
import { tilesOnTable } from '../../../game/engine/state';
import { nextDrawIndex, wallSize } from '../../../game/engine/wall';
import { tileSet } from '../../../game/rules/tile-set';
import { VARIED_RULES, playRandomly } from '../../support/random-play';

const ACTIONS = [...Array(ACTION_COUNT).keys()];
const SEEDS = [1, 2, 3];

/** Much faster than `expect` where it is called at every action; `expect` then shows the difference. */
function same(actual, expected) {
  if (!isDeepStrictEqual(actual, expected)) expect(actual).toStrictEqual(expected);
}

function tilesInWall({ table, wall }) {
  const turned = table.doraIndicators.length;
  const end = wallSize(table.rules);
  const undrawn = wall.slice(nextDrawIndex(wall, table), end - 10 - table.replacements);
  return [...undrawn, ...wall.slice(end - 10, end - turned)];
}

function checkConservation(state) {
  const { table, hands } = state;
  const points = table.players.reduce((sum, { score }) => sum + score, 1000 * table.sticks);
  same(points, table.rules.startScore * table.rules.seats);
  if (table.step === 'deal') return;
  const tiles = [
    ...tilesOnTable(table),
    ...hands.flatMap((hand) => hand.tiles),
    ...tilesInWall(state),
  ];
  same(sortTiles(tiles), sortTiles(tileSet(table.rules)));
}

describe.each(VARIED_RULES)('in random games under %j', (rules) => {
  test('tiles and points are conserved, hands stay sorted, and the state is JSON', () => {
    for (const seed of SEEDS) {
      const before = (state, seat, random) => {
        checkConservation(state);
        const { tiles, drawn } = state.hands[seat];
        const held = drawn === null ? tiles : tiles.slice(0, -1);
        same(held, sortTiles(held));
        if (random() < 0.05) expect(JSON.parse(JSON.stringify(state))).toEqual(state);
      };
      const { scores, results } = outcome(playRandomly(rules, seed, { before }));
      const sum = (values) => values.reduce((total, value) => total + value);
      expect(sum(scores)).toBe(resolveRules(rules).startScore * scores.length);
      expect(sum(results)).toBeCloseTo(0);
    }
  });

  test('the listed actions are exactly the legal ones', () => {
    const types = new Set();
    for (const seed of SEEDS) {
      playRandomly(rules, seed, {
        before(state, seat) {
          const view = viewOf(state, seat);
          const listed = legalActions(view);
          same(
            listed.toSorted((a, b) => a - b),
            ACTIONS.filter((action) => isLegal(view, action)),
          );
          same(listed.includes(defaultAction(view)), true);
          same(hasChoice(view), state.table.step === 'turn' || listed.length > 1);
          for (const action of listed) types.add(actionInfo(action).type);
        },
      });
    }
    expect([...types]).toEqual(
      expect.arrayContaining(['riichi', 'pon', 'ron', 'tsumo', 'openKan']),
    );
  });

  test("following a seat's events gives its view", () => {
    const seats = [null, ...Array(resolveRules(rules).seats).keys()];
    let views = seats.map((seat) => firstView(resolveRules(rules), seat));
    let isFresh = true;
    const state = playRandomly(rules, 4, {
      listener(event) {
        views = views.map((view) => followEvent(view, eventFor(event, view.seat)));
        isFresh = true;
      },
      before(now) {
        // Answers that wait for other seats cause no event.
        if (isFresh) {
          same(
            views,
            seats.map((seat) => viewOf(now, seat)),
          );
        }
        isFresh = false;
      },
    });
    expect(views).toEqual(seats.map((seat) => viewOf(state, seat)));
  });

  test('a sample looks the same to its seat, hides other tiles, and can be played on', () => {
    let differing = 0;
    playRandomly(rules, 5, {
      before(state, seat, random) {
        if (random() > 0.2) return;
        const view = viewOf(state, random() < 0.1 ? null : seat);
        const guess = sample(view, random);
        same(viewOf(guess, view.seat), view);
        checkConservation(guess);
        if (!isDeepStrictEqual(guess.hands, state.hands)) differing++;
        guess.hands.forEach(({ tiles }, owner) => {
          if (guess.table.players[owner].riichi !== 'none') same(shanten(tiles) <= 0, true);
        });
        for (let moves = 0; moves < 20 && guess.table.step !== 'over'; moves++) {
          const [next] = waitingSeats(guess);
          apply(guess, next, legalActions(viewOf(guess, next))[0]);
        }
      },
    });
    expect(differing).toBeGreaterThan(50);
  });

  test("hidden tiles change nothing in a seat's view, legal actions or events", () => {
    let compared = 0;
    playRandomly(rules, 10, {
      before(state, seat, random) {
        if (state.table.step !== 'turn' || state.table.kans >= state.table.doraIndicators.length) {
          return;
        }
        const view = viewOf(state, seat);
        const seen = (world) => {
          const events = [];
          const next = proceed(world, seat, defaultAction(view), (event) =>
            events.push(eventFor(event, seat)),
          );
          return [
            legalActions(viewOf(world, seat)),
            events,
            viewOf(next, seat),
            waitingSeats(next),
          ];
        };
        same(seen(sample(view, random)), seen(state));
        compared++;
      },
    });
    expect(compared).toBeGreaterThan(100);
  });

  test('unseen copies are those in other hands and in the wall', () => {
    let checked = 0;
    playRandomly(rules, 7, {
      before(state, seat) {
        if (state.table.step !== 'turn') return;
        const others = state.hands.flatMap((hand) => (hand.seat === seat ? [] : hand.tiles));
        const hidden = [...others, ...tilesInWall(state)].map(kindOf);
        const kind = checked++ % 34;
        same(
          unseenCopies(viewOf(state, seat), kind),
          hidden.filter((other) => other === kind).length,
        );
      },
    });
    expect(checked).toBeGreaterThan(100);
  });

  test('proceed leaves its input alone, an illegal action changes nothing, and arrival order leaves no trace', () => {
    playRandomly(rules, 8, {
      before(state, seat, random) {
        if (random() > 0.3) return;
        const text = JSON.stringify(state);
        const illegal = ACTIONS.filter((action) => !isLegal(viewOf(state, seat), action));
        expect(() => apply(state, seat, illegal[Math.floor(random() * illegal.length)])).toThrow(
          IllegalActionError,
        );

        const answers = waitingSeats(state).map((waiting) => [
          waiting,
          legalActions(viewOf(state, waiting))[0],
        ]);
        const playAll = (order) =>
          order.reduce((now, [who, action]) => proceed(now, who, action), state);
        same(playAll(answers), playAll(answers.toReversed()));
        same(JSON.stringify(state), text);
      },
    });
  });

  test('passing for idle seats is the same as their passing', () => {
    let windows = 0;
    playRandomly(rules, 9, {
      before(state) {
        if (state.table.step !== 'callWindow') return;
        const idle = waitingSeats(state).filter(
          (seat) => legalActions(viewOf(state, seat)).length === 1,
        );
        const quick = clone(state);
        passIdleSeats(quick);
        same(
          quick,
          idle.reduce((now, seat) => proceed(now, seat, PASS), state),
        );
        windows++;
      },
    });
    expect(windows).toBeGreaterThan(100);
  });
});

test('every action has its own text, and keeps its number', () => {
  expect(ACTIONS.map((action) => parseAction(formatAction(action)))).toEqual(ACTIONS);
  expect([0, 71, 148, 205, 245, 279, 313, 347, 352].map(formatAction)).toEqual([
    'discard m1',
    'discard m0 drawn',
    'chi m1 m2',
    'pon m1 m1',
    'openKan m1',
    'closedKan m1',
    'addedKan m1',
    'tsumo',
    'ready',
  ]);
});

test.each(['', 'discard', 'chi m1 m5', 'pon m1 m2', 'ron m1', 'constructor', 7, null])(
  '%j is no action',
  (text) => {
    expect(() => parseAction(text)).toThrow('is not an action');
  },
);

test('a seat acts once, and only when it is asked', () => {
  const state = createState({ seed: 1 });
  apply(state, 2, READY);
  expect(waitingSeats(state)).toEqual([0, 1, 3]);
  expect(() => apply(state, 2, READY)).toThrow('not waiting for this seat');
  expect(() => apply(state, 32, READY)).toThrow('seats are 0 to 3');
  expect(() => apply(state, 0, 'ready')).toThrow('there is no such action');
  expect(outcome(state)).toBeNull();
});
