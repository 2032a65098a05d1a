// Converts events to mjai messages, with the fields of every dialect.
import type { GameEvent } from '../../game/engine/events';
import { tilesFromHand } from '../../game/engine/melds';
import {
  isWin,
  turnsAfter,
  type RoundResult,
  type Seat,
  type Table,
  type TableMeld,
  type Winner,
} from '../../game/engine/state';
import { DEPOSIT } from '../../game/engine/table-effects';
import { HAND_SIZE } from '../../game/engine/wall';
import type { Rules } from '../../game/rules/options';
import { winningTile } from '../../game/score/win';
import { NORTH, sortTiles, without, type Tile } from '../../game/tiles/tile';
import type { Transcript } from '../record';
import { extensionFor } from '../schemas';
import { walkEvents } from '../walk-events';
import { applyStyle, type MjaiStyle } from './styles';
import {
  DRAW_NAMES,
  HIDDEN,
  MELD_NAMES,
  NORTH_NAMES,
  WINDS,
  YAKUMAN_FAN,
  YAKU_NAMES,
  mjaiTile,
  type MjaiMessage,
} from './vocabulary';

function handText(tiles: readonly Tile[] | null, size: number): string[] {
  return tiles?.length ? tiles.map(mjaiTile) : Array<string>(size).fill(HIDDEN);
}

function meldMessage(actor: Seat, meld: TableMeld): MjaiMessage {
  const type = MELD_NAMES[meld.type];
  if (meld.added !== null) {
    const pon = without(meld.tiles, [meld.added]);
    return { type, actor, pai: mjaiTile(meld.added), consumed: pon.map(mjaiTile) };
  }
  const consumed = tilesFromHand(meld).map(mjaiTile);
  if (meld.called === null) return { type, actor, consumed };
  return { type, actor, target: meld.from, pai: mjaiTile(meld.called), consumed };
}

function winMessage(winner: Winner, scores: readonly number[]): MjaiMessage {
  const { seat, from, liable, hand, score, deltas } = winner;
  const fan = new Map<string, number>();
  for (const { id, han, yakuman } of score.yaku) {
    fan.set(YAKU_NAMES[id], (fan.get(YAKU_NAMES[id]) ?? 0) + han + YAKUMAN_FAN * yakuman);
  }
  const ura = hand.uraIndicators.map(mjaiTile);
  return {
    type: 'hora',
    actor: seat,
    target: from,
    pai: mjaiTile(winningTile(hand)),
    hora_tehais: (hand.tsumo ? hand.tiles : sortTiles(hand.tiles.slice(0, -1))).map(mjaiTile),
    uradora_markers: ura,
    ura_markers: ura,
    yakus: [...fan],
    fu: score.fu,
    fan: score.han + YAKUMAN_FAN * score.yakuman,
    hora_points: score.points,
    deltas,
    scores,
    ...(liable === null ? {} : { pao: liable }),
  };
}

/** The messages for wins that one seat's log does not fully show. The last has all the payments. */
function unscoredWinMessages(table: Readonly<Table>, result: RoundResult): MjaiMessage[] {
  const { shown, deltas, scores } = result;
  const target = table.turn;
  const seats = [...shown.keys()].filter((seat) => shown[seat]);
  seats.sort((a, b) => turnsAfter(table, target, a) - turnsAfter(table, target, b));
  return seats.map((actor) => ({
    type: 'hora',
    actor,
    target,
    ...(actor === seats.at(-1) && { deltas, scores }),
  }));
}

function resultMessages(table: Readonly<Table>, result: RoundResult): MjaiMessage[] {
  const { reason, winners, shown, deltas } = result;
  let scores = table.players.map(({ score }) => score);
  if (isWin(reason) && winners.length < shown.filter(Boolean).length) {
    return unscoredWinMessages(table, result);
  }
  if (isWin(reason)) {
    return winners.map((winner) =>
      winMessage(winner, (scores = scores.map((score, seat) => score + winner.deltas[seat]))),
    );
  }
  const isNineTerminals = reason === 'nineTerminals';
  return [
    {
      type: 'ryukyoku',
      reason: DRAW_NAMES[reason]![0],
      ...(isNineTerminals ? { actor: table.turn } : {}),
      tehais: shown.map((tiles, seat) =>
        handText(tiles, HAND_SIZE - 3 * table.players[seat].melds.length),
      ),
      tenpais: shown.map((tiles) => tiles !== null && !isNineTerminals),
      deltas,
      scores: result.scores,
    },
  ];
}

/** The messages for one event. `table` is the table before the event. */
export function mjaiMessages(table: Readonly<Table>, event: GameEvent): MjaiMessage[] {
  switch (event.type) {
    case 'deal': {
      const { wind, dealer, honba, sticks, scores } = event.start;
      const round = { bakaze: WINDS[wind], kyoku: dealer + 1, honba, kyotaku: sticks, oya: dealer };
      const tehais = event.hands.map((tiles) => handText(tiles, HAND_SIZE));
      return [
        { type: 'start_kyoku', ...round, dora_marker: mjaiTile(event.indicator), scores, tehais },
      ];
    }
    case 'draw':
      return [{ type: 'tsumo', actor: event.seat, pai: mjaiTile(event.tile) }];
    case 'discard': {
      const { seat: actor, tile, drawn: tsumogiri, riichi } = event;
      const discard = { type: 'dahai', actor, pai: mjaiTile(tile), tsumogiri };
      return riichi ? [{ type: 'reach', actor }, discard] : [discard];
    }
    case 'deposit': {
      const deltas = table.players.map((_, seat) => (seat === event.seat ? -DEPOSIT : 0));
      const scores = table.players.map(({ score }, seat) => score + deltas[seat]);
      return [{ type: 'reach_accepted', actor: event.seat, deltas, scores }];
    }
    case 'meld':
      return [meldMessage(event.seat, event.meld)];
    case 'north':
      return [{ type: NORTH_NAMES[0], actor: event.seat, pai: mjaiTile(NORTH) }];
    case 'indicator':
      return [{ type: 'dora', dora_marker: mjaiTile(event.tile) }];
    case 'result':
      return [...resultMessages(table, event.result), { type: 'end_kyoku' }];
    case 'gameOver':
      return [{ type: 'end_game', scores: event.outcome.scores }];
    default:
      return [];
  }
}

export function startGameMessage(rules: Rules, names: readonly string[]): MjaiMessage {
  const kyoku_first = rules.length === 'east-south' ? 0 : 4;
  const aka_flag = rules.redFives.some((count) => count > 0);
  return { type: 'start_game', names, kyoku_first, aka_flag };
}

/** Without a style, messages have every dialect's fields, and lists have one item per seat. */
export function writeMjai(transcript: Transcript, style?: MjaiStyle): string {
  const { rules, players, rounds, outcome } = transcript;
  const messages: MjaiMessage[] = [
    { ...startGameMessage(rules, players), bgio_riichi: extensionFor(transcript) },
  ];
  const events = rounds.flatMap((round) => round.events);
  for (const { event, before } of walkEvents(rules, events, null)) {
    messages.push(...mjaiMessages(before.table, event));
  }
  if (outcome) {
    messages.push({ type: 'end_game', scores: outcome.scores, results: outcome.results });
  }
  const styled = style ? messages.map((one) => applyStyle(one, style, rules.seats)) : messages;
  return styled.map((message) => `${JSON.stringify(message)}\n`).join('');
}
