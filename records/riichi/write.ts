// Writes the native record format, which docs/records.md describes.
import { formatAction } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { tilesFromHand } from '../../game/engine/melds';
import type { RoundResult, Winner } from '../../game/engine/state';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { NOTE_LIMITS, limitExplanation, type DecisionNote } from '../notes';
import {
  NATIVE_FORMAT,
  RECORD_VERSION,
  provenanceOf,
  type Transcript,
  type TranscriptRound,
} from '../record';
import { dealOf, resultOf } from '../transcript';

function noteJson({ seat, at, action, reviewer, ...explanation }: DecisionNote): object {
  const { note, options } = limitExplanation(explanation);
  const written = options?.map((option) => ({ ...option, action: formatAction(option.action) }));
  return { seat, at, action: formatAction(action), reviewer, note, options: written };
}

/** Each round's notes. Those beyond the size limit are dropped, so that the file stays readable. */
export function notesJson(rounds: readonly TranscriptRound[]): (object[] | undefined)[] {
  const encoder = new TextEncoder();
  let bytes = 0;
  const fits = (note: object): boolean =>
    (bytes += encoder.encode(JSON.stringify(note)).length + 1) <= NOTE_LIMITS.bytes;
  return rounds.map(({ notes }) => notes?.map(noteJson).filter(fits));
}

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
  const ura = formatTiles(hand.uraIndicators);
  return { seat, from, liable, ura, yaku, han, fu, limit, points, deltas };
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

/** Writes one JSON document with a line per round, so that a truncated file loses little. */
export function writeRiichi(transcript: Transcript): string {
  const { rules, players, rounds, outcome } = transcript;
  const version = RECORD_VERSION;
  const head = JSON.stringify({
    format: NATIVE_FORMAT,
    version,
    rules,
    players,
    ...provenanceOf(transcript),
  });
  const notes = notesJson(rounds);
  const lines = rounds.map((round, at) =>
    JSON.stringify({ ...roundJson(round), notes: notes[at] }),
  );
  return `${head.slice(0, -1)},"rounds":[\n${lines.join(',\n')}\n],"outcome":${JSON.stringify(outcome)}}\n`;
}
