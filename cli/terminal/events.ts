// Events and results as sentences.
import { printable, signed } from '../../arena/report/text';
import { formatAction } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { Outcome } from '../../game/engine/outcome';
import type { EndReason, RoundResult, Winner } from '../../game/engine/state';
import { winningTile } from '../../game/score/win';
import { WORDS } from '../../game/score/words';
import type { DecisionNote, ScoredOption } from '../../records/notes';
import { valueText, yakuText } from '../calc/text';
import { roundTitle } from './table';
import { meldText, styled, tileText, tilesText } from './tiles';

const DRAWS: Readonly<Record<Exclude<EndReason, 'tsumo' | 'ron'>, string>> = {
  exhaustive: 'Draw: the wall is exhausted.',
  nagashi: 'Nagashi mangan.',
  nineTerminals: 'Abortive draw: nine terminals.',
  fourWinds: 'Abortive draw: four winds.',
  fourRiichi: 'Abortive draw: four riichi.',
  fourKans: 'Abortive draw: four kans.',
  tripleRon: 'Abortive draw: triple ron.',
};

const MELD_VERBS = {
  chi: 'calls chi',
  pon: 'calls pon',
  openKan: 'calls kan',
  addedKan: 'adds to a pon',
  closedKan: 'declares a kan',
} as const;

function winLines(
  { seat, from, liable, hand, score }: Winner,
  labels: readonly string[],
): string[] {
  const how = hand.tsumo ? 'tsumo' : `ron from ${labels[from].trim()}`;
  return [
    styled('bold', `${labels[seat].trim()} wins by ${how} on `) +
      `${tileText(winningTile(hand))}: ${valueText(score, WORDS.en)}`,
    `  ${yakuText(score, WORDS.en)}`,
    ...(hand.uraIndicators.length > 0
      ? [`  Ura indicators: ${tilesText(hand.uraIndicators)}`]
      : []),
    ...(liable === null ? [] : [`  Liable: ${labels[liable].trim()}`]),
  ];
}

function resultText(
  { reason, winners, shown, deltas, scores }: RoundResult,
  labels: readonly string[],
): string {
  const isWin = reason === 'tsumo' || reason === 'ron';
  // One seat's log may say who won, and not with what.
  const unscored = labels
    .filter((_, seat) => shown[seat] && !winners.some((winner) => winner.seat === seat))
    .map((label) => styled('bold', `${label.trim()} wins by ${reason}`));
  const head = isWin
    ? [...winners.flatMap((winner) => winLines(winner, labels)), ...unscored]
    : [styled('bold', DRAWS[reason])];
  const rows = labels.map((label, seat) => {
    const tenpai =
      shown[seat] && (reason === 'exhaustive' || reason === 'nagashi') ? '  tenpai' : '';
    return `  ${label}  ${signed(deltas[seat]).padStart(7)} → ${String(scores[seat]).padStart(6)}${tenpai}`;
  });
  return [...head, ...rows].join('\n');
}

function outcomeText({ scores, ranks, results }: Outcome, labels: readonly string[]): string {
  const rows = [...labels.keys()]
    .sort((a, b) => ranks[a] - ranks[b])
    .map(
      (seat) =>
        `  #${ranks[seat]}  ${labels[seat]}  ${String(scores[seat]).padStart(6)}  ${signed(results[seat], 1).padStart(6)}`,
    );
  return ['', styled('bold', 'Final ranking'), ...rows].join('\n');
}

export function eventText(event: GameEvent, labels: readonly string[]): string {
  const who = 'seat' in event ? labels[event.seat] : '';
  switch (event.type) {
    case 'deal':
      return `\n${styled('bold', `== ${roundTitle(event.start)} ==`)}`;
    case 'draw':
      return `${who}  draws${event.tile === null ? '' : ` ${tileText(event.tile)}`}${event.replacement ? ' as a replacement' : ''}`;
    case 'discard':
      return `${who}  discards ${tileText(event.tile)}${event.drawn ? ' as drawn' : ''}${event.riichi ? styled('bold', ' with riichi') : ''}`;
    case 'deposit':
      return `${who}  pays the riichi deposit`;
    case 'meld':
      return `${who}  ${MELD_VERBS[event.meld.type]} ${meldText(event.meld)}`;
    case 'north':
      return `${who}  sets a North aside`;
    case 'indicator':
      return `A new indicator is turned: ${tileText(event.tile)}`;
    case 'result':
      return resultText(event.result, labels);
    case 'gameOver':
      return outcomeText(event.outcome, labels);
    case 'nextRound':
      return '';
  }
}

const OPTIONS_SHOWN = 5;

/** A bot's reasons, with its best options. */
export function noteText(
  { seat, action, note, options = [] }: DecisionNote,
  labels: readonly string[],
): string {
  const best = options.toSorted((a, b) => b.score - a.score).slice(0, OPTIONS_SHOWN);
  const rows = best.map(optionText);
  const head = `chooses ${formatAction(action)}${note ? `: ${note}` : ''}`;
  return `${labels[seat]}  ${printable([head, ...rows].join('\n'))}`;
}

export function optionText({ action, score, note = '' }: ScoredOption): string {
  const rounded = String(Number(score.toPrecision(4))).padStart(9);
  return `    ${formatAction(action).padEnd(18)}${rounded}  ${note}`.trimEnd();
}
