// Formats events, results and bots' explanations for the terminal.
import { toPrintable, formatWithSign } from '../../arena/report/text';
import { formatAction } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { Outcome } from '../../game/engine/outcome';
import type { EndReason, RoundResult, Winner } from '../../game/engine/state';
import { winningTile } from '../../game/score/win';
import { SCORE_LABELS } from '../../game/score/words';
import type { DecisionNote, ScoredOption } from '../../records/notes';
import { formatScore, formatYakuList } from '../calc/report';
import {
  formatRoundTitle,
  renderMeld,
  applyStyle,
  renderTile,
  renderTiles,
  type SeatLabels,
} from './table';

const DRAW_MESSAGES: Readonly<Record<Exclude<EndReason, 'tsumo' | 'ron'>, string>> = {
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

function renderWin({ seat, from, liable, hand, score }: Winner, labels: SeatLabels): string[] {
  const how = hand.tsumo ? 'tsumo' : `ron from ${labels[from].trim()}`;
  const head = applyStyle('bold', `${labels[seat].trim()} wins by ${how} on `);
  const lines = [
    `${head}${renderTile(winningTile(hand))}: ${formatScore(score, SCORE_LABELS.en)}`,
    `  ${formatYakuList(score, SCORE_LABELS.en)}`,
  ];
  const ura = hand.uraIndicators;
  if (ura.length > 0) lines.push(`  Ura indicators: ${renderTiles(ura)}`);
  if (liable !== null) lines.push(`  Liable: ${labels[liable].trim()}`);
  return lines;
}

function renderResult(result: RoundResult, labels: SeatLabels): string {
  const { reason, winners, shown, deltas, scores } = result;
  const isWin = reason === 'tsumo' || reason === 'ron';
  // A single player's log may name a winner without giving the hand's score.
  const unscored = labels
    .filter((_, seat) => shown[seat] && !winners.some((winner) => winner.seat === seat))
    .map((label) => applyStyle('bold', `${label.trim()} wins by ${reason}`));
  const head = isWin
    ? [...winners.flatMap((winner) => renderWin(winner, labels)), ...unscored]
    : [applyStyle('bold', DRAW_MESSAGES[reason])];
  const rows = labels.map((label, seat) => {
    const tenpai =
      shown[seat] && (reason === 'exhaustive' || reason === 'nagashi') ? '  tenpai' : '';
    return `  ${label}  ${formatWithSign(deltas[seat]).padStart(7)} → ${String(scores[seat]).padStart(6)}${tenpai}`;
  });
  return [...head, ...rows].join('\n');
}

function renderOutcome({ scores, ranks, results }: Outcome, labels: SeatLabels): string {
  const rows = [...labels.keys()]
    .sort((a, b) => ranks[a] - ranks[b])
    .map(
      (seat) =>
        `  #${ranks[seat]}  ${labels[seat]}  ${String(scores[seat]).padStart(6)}  ${formatWithSign(results[seat], 1).padStart(6)}`,
    );
  return ['', applyStyle('bold', 'Final ranking'), ...rows].join('\n');
}

export function renderEvent(event: GameEvent, labels: SeatLabels): string {
  const who = 'seat' in event ? labels[event.seat] : '';
  switch (event.type) {
    case 'deal':
      return `\n${applyStyle('bold', `== ${formatRoundTitle(event.start)} ==`)}`;
    case 'draw':
      return `${who}  draws${event.tile === null ? '' : ` ${renderTile(event.tile)}`}${event.replacement ? ' as a replacement' : ''}`;
    case 'discard':
      return `${who}  discards ${renderTile(event.tile)}${event.drawn ? ' as drawn' : ''}${event.riichi ? applyStyle('bold', ' with riichi') : ''}`;
    case 'deposit':
      return `${who}  pays the riichi deposit`;
    case 'meld':
      return `${who}  ${MELD_VERBS[event.meld.type]} ${renderMeld(event.meld)}`;
    case 'north':
      return `${who}  sets a North aside`;
    case 'indicator':
      return `A new indicator is turned: ${renderTile(event.tile)}`;
    case 'result':
      return renderResult(event.result, labels);
    case 'gameOver':
      return renderOutcome(event.outcome, labels);
    case 'nextRound':
      return '';
  }
}

const MAX_OPTIONS_SHOWN = 5;

/** A bot's explanation, with its best options. */
export function renderNote(decision: DecisionNote, labels: SeatLabels): string {
  const { seat, action, note, options = [] } = decision;
  const best = options.toSorted((a, b) => b.score - a.score).slice(0, MAX_OPTIONS_SHOWN);
  const rows = best.map(renderOption);
  const head = `chooses ${formatAction(action)}${note ? `: ${note}` : ''}`;
  return `${labels[seat]}  ${toPrintable([head, ...rows].join('\n'))}`;
}

export function renderOption({ action, score, note = '' }: ScoredOption): string {
  const rounded = String(Number(score.toPrecision(4))).padStart(9);
  return `    ${formatAction(action).padEnd(18)}${rounded}  ${note}`.trimEnd();
}
