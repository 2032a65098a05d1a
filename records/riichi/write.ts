// Writes our own format, which docs/records.md describes.
import type { GameEvent } from '../../game/engine/events';
import { tilesFromHand } from '../../game/engine/melds';
import type { RoundResult, Winner } from '../../game/engine/state';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { FORMAT_NAME, RECORD_VERSION, type Transcript, type TranscriptRound } from '../record';
import { dealOf, resultOf } from '../transcript';
import { notesJson } from './notes';

function stepText(event: GameEvent): string[] {
  switch (event.type) {
    case 'draw':
      return [`${event.seat} draw ${formatTile(event.tile!)}`];
    case 'discard': {
      const verb = event.riichi ? 'riichi' : 'discard';
      return [`${event.seat} ${verb} ${formatTile(event.tile)}${event.drawn ? ' drawn' : ''}`];
    }
    case 'meld':
      return [`${event.seat} ${event.meld.type} ${formatTiles(tilesFromHand(event.meld))}`];
    case 'deposit':
    case 'north':
      return [`${event.seat} ${event.type}`];
    case 'indicator':
      return [`indicator ${formatTile(event.tile)}`];
    default:
      return [];
  }
}

function winnerJson({ seat, from, liable, hand, score, deltas }: Winner): object {
  const { han, fu, limit, points } = score;
  const yaku = Object.fromEntries(score.yaku.map(({ id, han }) => [id, han]));
  return {
    seat,
    from,
    liable,
    ura: formatTiles(hand.uraIndicators),
    yaku,
    han,
    fu,
    limit,
    points,
    deltas,
  };
}

function resultJson({ reason, winners, shown, deltas }: RoundResult): object {
  return {
    reason,
    winners: winners.map(winnerJson),
    shown: shown.map((tiles) => tiles && formatTiles(tiles)),
    deltas,
  };
}

function roundJson(round: TranscriptRound): object {
  const { start, hands, indicator } = dealOf(round);
  const result = resultOf(round);
  return {
    start,
    wall: round.wall && formatTiles(round.wall),
    hands: hands.map((tiles) => formatTiles(tiles!)),
    indicator: formatTile(indicator),
    steps: round.events.flatMap(stepText),
    result: result && resultJson(result),
  };
}

/** One JSON document with a line for each round, so that a file that is cut short loses little. */
export function writeRiichi({ rules, players, seed, rounds, outcome }: Transcript): string {
  const head = JSON.stringify({
    format: FORMAT_NAME,
    version: RECORD_VERSION,
    rules,
    players,
    seed,
  });
  const notes = notesJson(rounds);
  const lines = rounds.map((round, at) =>
    JSON.stringify({ ...roundJson(round), notes: notes[at] }),
  );
  return `${head.slice(0, -1)},"rounds":[\n${lines.join(',\n')}\n],"outcome":${JSON.stringify(outcome)}}\n`;
}
