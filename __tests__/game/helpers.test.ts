import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as api from 'bgio-riichi';
import * as bots from 'bgio-riichi/bots';
import ts from 'typescript';
import { VARIED_RULES, playRandomly } from '../support/random-play';
import { scenario } from '../support/scenario';

const { formatAction, formatTile, formatTiles, parseAction, parseTile, parseTiles, viewOf } = api;
const KINDS = [...Array(34).keys()];
const kindsWhere = (holds) => formatTiles(KINDS.filter(holds));
const textOf = (action) => (action === null ? null : formatAction(action));

describe('safety', () => {
  // Seat 1 discards m4 and then declares riichi on p1. Seat 2's p7 passes, and seat 3's s9 after it.
  const round = scenario({
    hands: ['m14s7777z1122336', 'm123789p234s23z55', 'm0p13s1z4'],
    draws: 'z7 m4 z7 z7 z6 p1 p7 s9 m9',
    indicators: 'z4',
  })
    .play('-', '-', '-', '-', '-', 'riichi p1 drawn', '-', '-')
    .answer();
  const view = viewOf(round.state, 0);

  test('its own discards are safe against a seat, and what passed after its riichi', () => {
    expect(kindsWhere((kind) => api.isSafe(view, 1, kind))).toBe('m4p17s9');
    expect(formatTiles(api.safeTiles(view, 1))).toBe('m4');
  });

  test('without riichi, a tile that passed is safe only until the seat discards', () => {
    expect(kindsWhere((kind) => api.isSafe(view, 2, kind))).toBe('p7s9z7');
  });

  test('a middle tile is suji only with both of its ends safe', () => {
    expect(kindsWhere((kind) => api.isSuji(view, 1, kind))).toBe('m17p4');
  });

  test('four s7 in sight rule out two-sided waits on s8 and s9', () => {
    expect(kindsWhere((kind) => api.isKabe(view, kind))).toBe('s89');
  });
});

test('dora, red fives and value honours', () => {
  const { state } = scenario({ start: { wind: 1 }, indicators: 'p4' });
  const view = viewOf(state, 2);
  expect(formatTiles(api.doraKinds(view))).toBe('p5');
  expect(api.countDora(view, parseTiles('m0p405'))).toBe(4);
  expect(kindsWhere((kind) => api.isValueHonour(view, kind))).toBe('z23567');
  expect(kindsWhere((kind) => api.isValueHonour(view, kind, 0))).toBe('z12567');
});

test('a riichi or a call is built from its tiles, and is null where it is illegal', () => {
  const round = scenario({ hands: ['m123789p234s23z33', 'm34055p1111'], draws: 'm5' });
  const dealer = viewOf(round.state, 0);
  const riichi = (tile) => textOf(api.riichiOf(dealer, parseTile(tile)));
  expect([riichi('m5'), riichi('m1')]).toEqual(['riichi m5 drawn', null]);

  const caller = viewOf(round.play('-').state, 1);
  const calls = ['m43', 'm05', 'm55', 'm550', 'm555', 'm46', 'p1111', 'm345'];
  expect(calls.map((tiles) => textOf(api.callOf(caller, tiles)))).toEqual([
    'chi m3 m4',
    'pon m5 m0',
    'pon m5 m5',
    'openKan m5',
    null,
    null,
    null,
    null,
  ]);
});

describe("each wait's score", () => {
  const waitsAfter = (round, action) => {
    const view = viewOf(round.state, round.table.turn);
    const { waits, furiten } = api.scoreWaits(view, parseAction(action));
    const points = waits.map(({ kind, ron, tsumo }) => [
      formatTile(kind),
      ron?.points,
      tsumo?.points,
    ]);
    return [furiten, ...points];
  };
  const closed = (draws) => scenario({ hands: ['m111789p234s23z33'], draws, indicators: 'z6' });

  test('a closed hand without a yaku wins only by tsumo, until it declares riichi', () => {
    expect(waitsAfter(closed('p9'), 'discard p9 drawn')).toEqual([
      null,
      ['s1', undefined, 1500],
      ['s4', undefined, 1500],
    ]);
    expect(waitsAfter(closed('p9'), 'riichi p9 drawn')[1]).toEqual(['s1', 3900, 6000]);
  });

  test('a discard of its own wait leaves no ron', () => {
    const [furiten, wait] = waitsAfter(closed('s1'), 'riichi s1 drawn');
    expect([furiten, wait]).toEqual(['discard', ['s1', undefined, 6000]]);
  });

  test('a meld counts, and only one of the waits gives an open hand its yaku', () => {
    const round = scenario({ hands: ['', 'm234p23488s2377z1'], draws: 's7', indicators: 'z6' })
      .play('-')
      .answer({ 1: 'pon s7 s7' });
    expect(waitsAfter(round, 'discard z1')).toEqual([
      null,
      ['s1', undefined, undefined],
      ['s4', 2000, 2000],
    ]);
  });
});

test.each(VARIED_RULES)('looking ahead agrees with the engine under $preset', (rules) => {
  const types = new Set();
  const before = (state, seat) => {
    const view = viewOf(state, seat);
    if (view.table.step === 'turn') {
      const expected = api
        .rankDiscards(view.hand.tiles, (kind) => api.unseenCopies(view, kind))
        .map(({ tile, shanten, total }) => ({
          action: api.discardOf(view, tile),
          tile,
          shanten,
          total,
        }))
        .filter(({ action }) => api.isLegal(view, action));
      expect(api.rankLegalDiscards(view)).toEqual(expected);
      const lowest = expected.filter(({ shanten }) => shanten === expected[0].shanten);
      expect(api.bestDiscards(view)).toEqual(lowest);
    }
    const [action] = api.legalActions(view);
    const { type } = api.actionInfo(action);
    if (['ready', 'pass', 'ron', 'tsumo', 'nineTerminals'].includes(type)) return;

    let own = view;
    const next = api.clone(state);
    const listener = (event) => {
      if (event.type !== 'draw' && event.seat === seat) own = api.followEvent(own, event);
    };
    api.apply(next, seat, action, listener);
    if (view.table.step === 'callWindow') {
      while (next.table.decision === view.table.decision) {
        api.apply(next, api.waitingSeats(next)[0], api.PASS, listener);
      }
    }
    if (own === view) return;
    types.add(type);
    const { melds } = own.table.players[seat];
    expect(api.handAfter(view, action)).toEqual({ tiles: own.hand.tiles, melds });
  };
  playRandomly(rules, 'helpers', { before });
  expect([...types]).toEqual(expect.arrayContaining(['discard', 'pon']));
});

test("EfficiencyBot's source plays the same with nothing but the package's exports", async () => {
  const source = readFileSync(join(__dirname, '../../bots/simple/efficiency.ts'), 'utf8');
  const { outputText } = ts.transpileModule(source, {
    compilerOptions: { module: 'commonjs', target: 'es2022' },
  });
  const copy = {};
  new Function('exports', 'require', outputText)(copy, (path) =>
    path.includes('game/') ? api : bots,
  );

  const play = (Bot, seed) => bots.playGame({ seed, bots: [Bot, Bot, Bot, Bot] });
  for (const seed of [1, 2, 3]) {
    const result = await play(copy.EfficiencyBot, seed);
    expect(result.faults).toEqual([]);
    expect(result).toEqual(await play(bots.EfficiencyBot, seed));
  }
});
