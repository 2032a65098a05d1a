// How `review` prints a bot's disagreements with a player.
import type { Reason, ReasonKind } from '../analysis/expert/advice';
import { isSameChoice } from '../analysis/review/disagreements';
import { count, grouped, printable } from '../arena/report/text';
import type { Opinion } from '../bots/host/opinions';
import { formatAction, type Action } from '../game/engine/actions';
import { roundName } from '../game/engine/state';
import { formatTile, formatTiles } from '../game/tiles/notation';
import { optionText } from './terminal/events';
import { handText, meldText, tileText } from './terminal/tiles';

const AIMS: Readonly<Record<ReasonKind, string>> = {
  win: 'win',
  build: 'build',
  tenpai: 'wait',
  riichi: 'riichi',
  push: 'push',
  fold: 'then fold',
  call: 'call',
  lateTenpai: 'tenpai for the draw',
  pass: 'pass',
  kan: 'kan',
  north: 'set North aside',
  abort: 'abort the round',
};

function reasonText({ kind, shanten, ukeire, winChance, points, dealInChance }: Reason): string {
  if (kind === 'win') return `win ${grouped(points)}`;
  const facts = [
    shanten === 0 ? 'tenpai' : `${shanten}-shanten`,
    count(ukeire, 'tile'),
    ...(kind !== 'fold' && winChance >= 0.005
      ? [`wins ${(100 * winChance).toFixed(0)}% for ${grouped(points)}`]
      : []),
    ...(kind === 'fold' || dealInChance >= 0.0005
      ? [`deals in ${(100 * dealInChance).toFixed(1)}%`]
      : []),
  ];
  return `${AIMS[kind]}: ${facts.join(', ')}`;
}

const turnOf = ({ view }: Opinion): number => view.table.players[view.seat].river.length + 1;

const OPTIONS_SHOWN = 3;

/** The bot's best options by its own scores, and what was played wherever that comes. */
function explanationLines({ explanation: { note, options = [] } = {}, played }: Opinion): string[] {
  const rows = options
    .toSorted((a, b) => b.score - a.score)
    .filter(({ action }, place) => place < OPTIONS_SHOWN || isSameChoice(action, played))
    .map(optionText);
  return [
    ...(note ? [`  The bot says: ${note}`] : []),
    ...(rows.length > 0 ? ["  The bot's own scores:", ...rows] : []),
  ].map(printable);
}

export function opinionText(opinion: Opinion): string {
  const { view, options, played, chosen, cost } = opinion;
  const { table, hand, seat } = view;
  const offer = table.offer ? `  on ${tileText(table.offer.tile)} from ${table.turn}` : '';
  const tiles = [handText(hand.tiles, hand.drawn), ...table.players[seat].melds.map(meldText)];
  const line = (who: string, action: Action): string => {
    const { reason } = options.find((option) => option.action === action)!;
    return `  ${who.padEnd(8)}${formatAction(action).padEnd(18)}${reasonText(reason)}`;
  };
  return [
    `${roundName(table)}, turn ${turnOf(opinion)}: cost ${cost.toFixed(3)}`,
    `  ${tiles.join('  ')}${offer}`,
    line('Played', played),
    line('Bot', chosen),
    ...explanationLines(opinion),
  ].join('\n');
}

function withActionText(option: { readonly action: Action }): object {
  return { ...option, action: formatAction(option.action) };
}

/** One of the `disagreements` of `review --json`. */
export function opinionJson(opinion: Opinion): object {
  const { view, round, event, options, played, chosen, cost } = opinion;
  return {
    round: roundName(view.table),
    roundIndex: round,
    eventIndex: event,
    turn: turnOf(opinion),
    hand: formatTiles(view.hand.tiles),
    offer: view.table.offer && formatTile(view.table.offer.tile),
    played: formatAction(played),
    chosen: formatAction(chosen),
    cost,
    options: options.map(withActionText),
    botNote: opinion.explanation?.note,
    botOptions: opinion.explanation?.options?.map(withActionText),
  };
}
