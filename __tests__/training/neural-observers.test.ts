import { PASS, clone, formatAction, parseAction, parseTiles, viewOf } from 'bgio-riichi';
import { NeuralBot } from 'bgio-riichi/bots';
import { OpponentsObserver, PlayoutObserver } from 'bgio-riichi/training';
import { VALUE_COLUMNS } from '../../analysis/neural/value-network';
import { PairedGame } from '../../analysis/observers/playouts';
import { firstWaitingSeat } from '../../game/engine/state';
import { defaultAction } from '../../game/engine/view';
import { nextDrawIndex, unusedTiles } from '../../game/engine/wall';
import { planted } from '../support/planted-weights';
import { scenario } from '../support/scenario';

const rowsOf = (values, width) =>
  Array.from({ length: values.length / width }, (_, row) => [
    ...values.subarray(row * width, (row + 1) * width),
  ]);

function observe(state, seat, weights = planted({})) {
  const observer = new PlayoutObserver({ weights });
  const [rows, width] = observer.shape;
  const out = new Float32Array(rows * width);
  observer.observeState(state, seat, out, 0);
  const [[choice, ...answers], ...others] = rowsOf(out, width);
  const rivals = others
    .filter(([, , , stake]) => stake > 0)
    .map(([action, score, risk, stake, ...rest]) => ({
      action,
      score,
      risk,
      stake,
      values: rest.slice(0, 5),
      dealInLuck: rest.slice(5, 10),
      inputs: rest.slice(10),
    }));
  const rival = (text) => rivals.find(({ action }) => formatAction(action).includes(text));
  return { choice, answers, rivals, rival };
}

const facingRiichi = (hand) =>
  scenario({ hands: ['m123p456789s11z22', hand], draws: 'm5s5', indicators: 'z5' })
    .play('riichi m5 drawn')
    .answer().state;

test('OpponentsObserver gives tiles, waits and what a ron would pay', () => {
  const out = new Float32Array(3 * 3 * 36);
  new OpponentsObserver().observeState(facingRiichi('m456p2468s2468p1m8'), 1, out, 0);
  const [held, waits, values] = rowsOf(out, 36);
  const kindsIn = (plane) => plane.flatMap((value, kind) => (value > 0 ? [kind] : []));
  expect(held.reduce((sum, copies) => sum + copies)).toBe(13);
  expect(kindsIn(waits)).toEqual(parseTiles('s1z2'));
  expect(kindsIn(values)).toEqual(parseTiles('s1z2'));
});

describe('PlayoutObserver', () => {
  const twoSpares = (more = {}) =>
    scenario({ hands: ['m123p4578s23789z3'], draws: 'z4', indicators: 'z5', ...more }).state;

  test("gives the bot's choice and what it follows from, and leaves the state alone", () => {
    const weights = planted({ judge: { otherSingleHonours: 1 } });
    const { state } = scenario({ hands: ['m123p4578s2378z34'], draws: 'm9', indicators: 'z5' });
    const before = JSON.stringify(state);
    const { choice, answers, rivals } = observe(state, 0, weights);
    expect(JSON.stringify(state)).toBe(before);

    const opponents = new Float32Array(324);
    new OpponentsObserver().observeState(state, 0, opponents, 0);
    expect(answers.slice(0, 324)).toEqual([...opponents]);

    const advice = new NeuralBot({ weights }).advise(viewOf(state, 0));
    const own = rivals.map(({ action }) => advice.find((one) => one.action === action).score);
    const scores = rivals.map(
      ({ score, risk, stake, inputs }) =>
        score + (1 - risk) * stake * inputs[VALUE_COLUMNS.indexOf('otherSingleHonours')],
    );
    expect(choice).toBe(advice[0].action);
    expect(rivals.length).toBeGreaterThan(2);
    expect(scores.map((score) => score - scores[0])).toEqual(
      own.map((score) => expect.closeTo(score - own[0], 5)),
    );
  });

  test('a discard that deals in ends its playout, and counts the loss as bad luck', () => {
    const { rival } = observe(twoSpares({ hands: ['m123p4578s23789z3', 'm456789z666777z4'] }), 0);
    const [deadly, safe] = [rival('z4'), rival('z3')];
    expect(new Set(deadly.values).size).toBe(1);
    expect(deadly.values[0]).toBeLessThan(deadly.score - 0.5);
    expect(deadly.dealInLuck[0]).toBeCloseTo(deadly.values[0] - deadly.score, 5);
    expect(safe.dealInLuck[0]).toBeCloseTo(0, 2);
  });

  test('with three players it leaves the value network out, as the bot does', () => {
    const rules = { preset: 'tenhou-sanma' };
    const { state } = scenario({
      rules,
      hands: ['p1234578s23789z3'],
      draws: 'z4',
      indicators: 'z5',
    });
    const choices = [{ z3: 1 }, { z4: 1 }].map(
      (heldHonours) => observe(state, 0, planted({ heldHonours })).choice,
    );
    const [{ action }] = new NeuralBot().advise(viewOf(state, 0));
    expect(choices).toEqual([action, action]);
  });

  test('refuses an unknown option', () => {
    expect(() => new PlayoutObserver({ weight: {} })).toThrow('PlayoutObserver has no "weight"');
  });

  test('it compares nothing where the bot wins', () => {
    const { state } = scenario({ hands: ['m123p456789s23m99'], draws: 's4' });
    const { choice, rivals } = observe(state, 0);
    expect([formatAction(choice), rivals]).toEqual(['tsumo', []]);
  });
});

describe('a paired game', () => {
  function drawsAfter(game, turns) {
    const draws = [[], [], [], []];
    while (draws.flat().length < turns) {
      const seat = firstWaitingSeat(game.state);
      const { drawn } = game.state.hands[seat];
      if (game.state.table.step === 'turn' && drawn !== null) draws[seat].push(drawn);
      game.play(seat, defaultAction(viewOf(game.state, seat)));
    }
    return draws;
  }

  test('gives each seat the same draws whether or not a tile is called', () => {
    const hands = ['m123p456789s23m99', 'm258p147s369z3467', 'm147p258s147z1155'];
    const { state } = scenario({ hands, draws: 'z1' }).play('-');
    const [called, passed] = ['pon z1z1', 'pass'].map((answer) => {
      const game = new PairedGame(state, 2);
      for (const seat of [1, 3]) game.play(seat, PASS);
      game.play(2, parseAction(answer));
      return game;
    });
    expect(called.state.table.players[2].melds).toHaveLength(1);
    expect(drawsAfter(called, 12)).toEqual(drawsAfter(passed, 12));
  });

  test('counts luck that averages to zero over all that could be drawn', () => {
    const round = scenario({ hands: ['m123p456789s23m99'], draws: 'z3' }).play('-', '-', '-', '-');
    const { wall, table } = round.state;
    const top = nextDrawIndex(wall, table);
    const lucks = unusedTiles(wall, table).map((tile) => {
      const state = clone(round.state);
      state.wall = wall.with(wall.indexOf(tile, top), wall[top]).with(top, tile);
      const game = new PairedGame(state, 0);
      while (game.state.table.step === 'callWindow') game.play(firstWaitingSeat(game.state), PASS);
      return game.luck;
    });
    expect(Math.max(...lucks)).toBeGreaterThan(0.01);
    expect(lucks.reduce((sum, luck) => sum + luck)).toBeCloseTo(0, 6);
  });
});
