// Writes our self-play as Mahjong Soul and mahjong_server would, to test their readers on whole games.
import { YAKU, formatTile } from 'bgio-riichi';
import { tilesFromHand } from '../../game/engine/melds';
import { MAJSOUL_YAKU } from '../../records/majsoul/read';

const soulTile = (tile) => [...formatTile(tile)].reverse().join('');
const soulName = (id) => id.replace(/^(seat|round)[A-Z].*/, '$1Wind');
const ABORTS = [null, 'nineTerminals', 'fourWinds', 'fourKans', 'fourRiichi'];

function soulWin({ seat, hand, score }, doras) {
  const { payment, yakuman } = score;
  return {
    seat,
    zimo: hand.tsumo,
    hand: hand.tiles.slice(0, -1).map(soulTile),
    hu_tile: soulTile(hand.tiles.at(-1)),
    doras,
    li_doras: hand.uraIndicators.map(soulTile),
    yiman: yakuman > 0,
    count: yakuman || score.han,
    fu: score.fu,
    fans: score.yaku.map(({ id, han }) => ({
      id: MAJSOUL_YAKU.indexOf(soulName(id)),
      val: han || 1,
    })),
    point_rong: payment.fromDiscarder,
    point_zimo_qin: payment.fromDealer,
    point_zimo_xian: payment.fromEachNonDealer,
  };
}

function soulResult({ reason, winners, shown, deltas, scores, next }, doras) {
  const gameend = next ? undefined : true;
  if (ABORTS.includes(reason)) return ['LiuJu', { type: ABORTS.indexOf(reason) }];
  if (winners.length > 0) {
    return [
      'Hule',
      {
        hules: winners.map((winner) => soulWin(winner, doras)),
        delta_scores: deltas,
        scores,
        gameend,
      },
    ];
  }
  const players = shown.map((tiles) => ({ tingpai: tiles !== null }));
  return [
    'NoTile',
    { liujumanguan: reason === 'nagashi', players, scores: [{ delta_scores: deltas }], gameend },
  ];
}

function soulRound({ events: [{ start, hands, indicator }, first, ...events] }) {
  const { wind: chang, dealer: ju, honba: ben, sticks: liqibang, scores } = start;
  let doras = [soulTile(indicator)];
  const dealt = hands
    .with(ju, [...hands[ju], first.tile])
    .map((tiles, seat) => [`tiles${seat}`, tiles.map(soulTile)]);
  const actions = [
    ['NewRound', { chang, ju, ben, liqibang, scores, doras, ...Object.fromEntries(dealt) }],
  ];
  for (const { type, seat, tile, meld, ...event } of events) {
    if (type === 'indicator') doras = [...doras, soulTile(tile)];
    else if (type === 'draw') actions.push(['DealTile', { seat, tile: soulTile(tile), doras }]);
    else if (type === 'north') actions.push(['BaBei', { seat }]);
    else if (type === 'result') actions.push(soulResult(event.result, doras));
    else if (type === 'discard') {
      const moqie = event.drawn && actions.length > 1;
      actions.push([
        'DiscardTile',
        { seat, tile: soulTile(tile), is_liqi: event.riichi, moqie, doras },
      ]);
    } else if (type === 'meld' && ['addedKan', 'closedKan'].includes(meld.type)) {
      actions.push([
        'AnGangAddGang',
        { seat, type: meld.added === null ? 3 : 2, tiles: soulTile(meld.added ?? meld.tiles[0]) },
      ]);
    } else if (type === 'meld') {
      const own = tilesFromHand(meld);
      const [tiles, froms] = [
        [...own, meld.called].map(soulTile),
        [...own.map(() => seat), meld.from],
      ];
      actions.push([
        'ChiPengGang',
        { seat, type: ['chi', 'pon', 'openKan'].indexOf(meld.type), tiles, froms },
      ]);
    }
  }
  return actions.map(([name, data]) => ({ name: `Record${name}`, data }));
}

/** A ranked game, unless `config` says otherwise. */
export function majsoulOf({ rules, players, rounds, outcome }, config = {}) {
  const mode = (rules.seats === 3 ? 10 : 0) + (rules.length === 'east' ? 1 : 2);
  const results = outcome.results.map((result, seat) => ({
    seat,
    part_point_1: outcome.scores[seat],
    total_point: Math.round(1000 * result),
  }));
  const head = {
    config: { category: 2, mode: { mode }, ...config },
    accounts: players.map((nickname, seat) => ({ seat, nickname })),
    result: { players: results.reverse() },
  };
  return { head, actions: rounds.flatMap(soulRound) };
}

const MELDS = { chi: 'Chi', pon: 'Pon', openKan: 'Minkan', addedKan: 'Kakan', closedKan: 'Ankan' };

function serverResult({ reason, winners, shown, deltas: delta_scores }) {
  if (winners.length === 0) {
    const hands = shown.map((tiles) => tiles?.map(formatTile) ?? []);
    const draw_type = {
      exhaustive: 'Kouhaiheikyoku',
      nineTerminals: 'Kyushukyuhai',
      fourKans: 'Suukansanra',
    }[reason];
    return { type: 'Draw', draw_type, delta_scores, nagashimangan_scores: [0, 0, 0, 0], hands };
  }
  const contexts = winners.map(({ seat, liable, hand, score, deltas }) => ({
    seat,
    is_drawn: hand.tsumo,
    winning_tile: formatTile(hand.tiles.at(-1)),
    hand: hand.tiles.slice(0, -1).map(formatTile),
    pao: liable,
    delta_scores: deltas,
    score_context: {
      yakus: score.yaku.map(({ id, han }) => ({ name: YAKU[id].japanese, fan: han || 1 })),
      fu: score.fu,
      yakuman: score.yakuman,
      score: score.points,
    },
  }));
  return {
    type: 'Win',
    ura_doras: winners.flatMap(({ hand }) => hand.uraIndicators.map(formatTile)),
    contexts,
  };
}

/** The list of events for each round of an East game. */
export function mahjongServerOf({ players: names, rounds }) {
  const rule = { round: 1, red5: 1, initial_score: 25000, settlement_score: 30000, bust: true };
  const written = ({ type, seat, tile, meld, start, ...event }) => {
    if (type === 'draw') return { type: 'Deal', seat, tile: formatTile(tile) };
    if (type === 'indicator') return { type: 'Dora', tile: formatTile(tile) };
    if (type === 'result') return serverResult(event.result);
    if (type === 'discard') {
      return {
        type: 'Discard',
        seat,
        tile: formatTile(tile),
        is_drawn: event.drawn,
        is_riichi: event.riichi,
      };
    }
    if (type === 'meld') {
      return {
        type: 'Meld',
        seat,
        meld_type: MELDS[meld.type],
        consumed: tilesFromHand(meld).map(formatTile),
      };
    }
    if (type !== 'deal') return [];
    const { wind: round, dealer, honba, sticks: riichi_sticks, scores } = start;
    const [hands, doras] = [
      event.hands.map((tiles) => tiles.map(formatTile)),
      [formatTile(event.indicator)],
    ];
    return { type: 'New', rule, round, dealer, honba, riichi_sticks, scores, names, hands, doras };
  };
  return rounds.map(({ events }) => events.flatMap(written));
}
