// Python's View against the TypeScript functions that it stands for.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import * as riichi from 'bgio-riichi';
import { RandomLegal, dealInChance, estimateOpponents, playGame } from 'bgio-riichi/bots';
import { EfficiencyBot } from '../bots/simple/efficiency';
import { decodeViews, encodeViews } from '../bots/python/view-codec';
import { folderWith } from './support/cli';
import { describeIf } from './support/needs';
import { PYTHON, PYTHON_ENV, hasModules } from './support/python';

const { formatAction, formatTile } = riichi;

/** Two bots that make every kind of call, and others that declare riichi. */
async function recordGame(preset) {
  const rules = riichi.resolveRules({ preset, length: 'east' });
  const bots = [RandomLegal, EfficiencyBot, RandomLegal, EfficiencyBot].slice(0, rules.seats);
  const events = [];
  await playGame({ rules, seed: 4, bots, listener: (event) => events.push(event) });
  const game = riichi.transcribe({ rules, seed: 4, events, players: bots.map(({ name }) => name) });
  const views = [...riichi.decisionsOf(game)].map(({ state, seat }) => riichi.viewOf(state, seat));
  return { game, views };
}

test.each(['tenhou', 'tenhou-sanma'])('%s: a view survives its encoding', async (preset) => {
  const { game, views } = await recordGame(preset);
  views[0].table.players[1].liabilities = [{ seat: 2, yaku: 'daisangen' }];
  expect(decodeViews(encodeViews(views), game.rules)).toEqual(views);
});

const DUMP = `
import json, sys
from bgio_riichi import TILES, read_records
for index, decision in enumerate(next(read_records(sys.argv[1])).decisions()):
    v = decision.view
    seats = range(len(v.players))
    where = lambda holds: [tile for tile in TILES if holds(tile)]
    calls = [action for action in v.legal_actions if action.type in ("chi", "pon")]
    print(json.dumps([
        [v.seat, v.hand, v.drawn, v.waits, v.missed_win, v.shanten, v.furiten],
        [v.step, v.turn, v.turn_began, v.offer, v.offer_source, v.round_wind, v.dealer, v.honba],
        [v.sticks, v.tiles_left, v.kans, v.interrupted, v.dora_indicators, v.dora, dict(v.rules)],
        [[p.score, p.wind, p.riichi, p.ippatsu, p.norths, p.river, p.melds] for p in v.players],
        [v.legal_actions, v.default_action, v.winning_action, v.ranked_discards, v.best_discards],
        [[v.discard_of(tile), v.riichi_of(tile)] for tile in v.hand],
        [[v.unseen(tile), v.count_dora(tile), v.is_kabe(tile)] for tile in TILES],
        [[v.safe_tiles(seat), where(lambda tile: v.is_safe(seat, tile)),
          where(lambda tile: v.is_suji(seat, tile)),
          where(lambda tile: v.is_value_honour(tile, seat))] for seat in seats],
        [[v.call_of(call.tiles), v.hand_after(call).tiles] for call in calls],
        v.waits and [[w.tile, w.unseen, w.ron and w.ron.points] for w in v.score_waits().waits],
        index % 20 or [v.deal_in_chance("m0"), v.estimate_opponents()[0].danger["p4"]],
    ]))
`;

const TILES = Array.from({ length: 37 }, (_, tile) => tile);
const tile = (one) => (one === null ? null : formatTile(one));
const action = (one) => (one === null ? null : formatAction(one));

function describeView(view, index) {
  const { seat, hand, table } = view;
  const { offer } = table;
  const where = (holds) => TILES.filter(holds).map(tile);
  const discard = (one) => [action(one.action), tile(one.tile), one.shanten, one.total];
  const legal = riichi.legalActions(view);
  const calls = legal.filter((one) => ['chi', 'pon'].includes(riichi.actionInfo(one).type));
  const counters = [table.sticks, table.tilesLeft, table.kans, table.interrupted];
  const own = [seat, hand.tiles.map(tile), tile(hand.drawn), hand.waits.map(tile), hand.missedWin];
  const turn = [table.step, table.turn, table.turnBegan, offer && tile(offer.tile)];
  return [
    [...own, riichi.shanten(hand.tiles), riichi.furiten(view)],
    [...turn, offer && offer.source, table.wind, table.dealer, table.honba],
    [...counters, table.doraIndicators.map(tile), riichi.doraKinds(view).map(tile), table.rules],
    table.players.map((player, other) => [
      player.score,
      riichi.seatWind(table, other),
      player.riichi !== 'none',
      player.ippatsu,
      player.norths,
      player.river.map((one) => [tile(one.tile), one.drawn, one.riichi, one.called, one.order]),
      player.melds.map((m) => [m.type, m.tiles.map(tile), tile(m.called), m.from, tile(m.added)]),
    ]),
    [
      legal.map(action),
      action(riichi.defaultAction(view)),
      action(riichi.winningAction(view)),
      riichi.rankLegalDiscards(view).map(discard),
      riichi.bestDiscards(view).map(discard),
    ],
    hand.tiles.map((one) => [riichi.discardOf(view, one), riichi.riichiOf(view, one)].map(action)),
    TILES.map((one) => [
      riichi.unseenCopies(view, riichi.kindOf(one)),
      riichi.countDora(view, [one]),
      riichi.isKabe(view, one),
    ]),
    table.players.map((_, other) => [
      riichi.safeTiles(view, other).map(tile),
      where((one) => riichi.isSafe(view, other, one)),
      where((one) => riichi.isSuji(view, other, one)),
      where((one) => riichi.isValueHonour(view, one, other)),
    ]),
    calls.map((call) => [action(call), riichi.handAfter(view, call).tiles.map(tile)]),
    riichi
      .scoreWaits(view)
      .waits.map((one) => [tile(one.kind), one.unseen, one.ron && one.ron.points]),
    index % 20 || [dealInChance(view, 34), estimateOpponents(view)[0].danger[12]],
  ];
}

describeIf(hasModules(), 'Python', "Python's view", () => {
  test.each(['tenhou', 'tenhou-sanma'])('%s: agrees with every helper', async (preset) => {
    const { game, views } = await recordGame(preset);
    const path = join(folderWith({ 'game.json': riichi.writeRecord(game) }), 'game.json');
    const { stdout, stderr } = spawnSync(PYTHON, ['-c', DUMP, path], {
      env: { ...process.env, ...PYTHON_ENV },
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    });
    expect(stderr).toBe('');
    const lines = stdout.trim().split('\n');
    expect(lines).toHaveLength(views.length);
    expect(views.some(({ table }) => table.players.some((p) => p.riichi !== 'none'))).toBe(true);
    views.forEach((view, index) =>
      expect(JSON.stringify(JSON.parse(lines[index]))).toBe(
        JSON.stringify(describeView(view, index)),
      ),
    );
  });
});
