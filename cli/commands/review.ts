import type { Command } from 'commander';
import type { Reason, ReasonKind } from '../../analysis/expert/advice';
import { isSameChoice } from '../../analysis/review/disagreements';
import { formatCount, formatInteger, formatPercent, toPrintable } from '../../arena/report/text';
import { loadActor } from '../../bots/host/node/load-actor';
import { reviewWithBot, type Opinion } from '../../bots/host/opinions';
import { formatAction, type Action } from '../../game/engine/actions';
import { roundName } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { onlySeatOf } from '../../records/transcript';
import { ACTOR_HELP, integerParser } from '../options';
import { CheckFailedError, print, printMessage } from '../output';
import { RECORD_HELP, addRecordOptions, loadGame, type RecordFlags } from '../records';
import { renderOption } from '../terminal/events';
import { renderHand, renderMeld, renderTile } from '../terminal/table';

interface Flags extends RecordFlags {
  readonly seat?: number;
  readonly bot: string;
  readonly top?: number;
  readonly json?: boolean;
}

const DEFAULT_TOP = 10;

export function define(command: Command): void {
  command
    .argument('<path>', RECORD_HELP)
    .option(
      '--seat <number>',
      "seat to review, where 0 is the first dealer; optional for a single player's log",
      integerParser(0, 3),
    )
    .option('--bot <actor>', ACTOR_HELP, 'NeuralBot')
    .option(
      '-n, --top <number>',
      `number of decisions to show (default: ${DEFAULT_TOP}, or all with --json)`,
      integerParser(0, 100_000),
    )
    .option('--json', 'print JSON');
  addRecordOptions(command).action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { bot, json, top = json ? Infinity : DEFAULT_TOP } = flags;
  const game = await loadGame(path, flags);
  const seat = flags.seat ?? onlySeatOf(game);
  if (seat === null) {
    const seats = game.players.map((name, at) => (name ? `${at} for ${quote(name)}` : at));
    throw new InputError(`say whom to review with --seat: ${seats.join(', ')}`);
  }
  const actor = await loadActor(bot, game.rules);
  const { opinions, faults, costsBy } = await reviewWithBot(game, seat, actor);
  if (faults.length > 0) {
    const [{ round, message }] = faults;
    const text = `the bot failed at ${formatCount(faults.length, 'decision')}, first in ${round}: ${message}`;
    if (opinions.length === 0) throw new CheckFailedError(text);
    printMessage(`warning: ${text}`);
  }

  const differing = opinions
    .filter(({ played, chosen }) => !isSameChoice(played, chosen))
    .sort((a, b) => b.cost - a.cost);
  const shown = differing.slice(0, top);
  const player = game.players[seat];
  const [decisions, agreed] = [opinions.length, opinions.length - differing.length];
  const cost = differing.reduce((sum, opinion) => sum + opinion.cost, 0);
  if (json) {
    const totals = { decisions, agreed, faults: faults.length, cost };
    const disagreements = shown.map(opinionToJson);
    return print(JSON.stringify({ seat, player, bot, ...totals, disagreements }));
  }

  for (const opinion of shown) await print(`${renderOpinion(opinion)}\n`);
  const who = player ? `seat ${seat} (${player})` : `seat ${seat}`;
  const share = `${formatInteger(agreed)} of ${formatCount(decisions, 'decision')}`;
  await print(toPrintable(`${bot} agrees with ${who} in ${share}.`));
  if (differing.length === 0) return;
  const more = shown.length < differing.length ? `; --top ${differing.length} shows them all` : '';
  await print(`The others cost ${cost.toFixed(2)} places by ${costsBy}'s estimate${more}.`);
}

const REASON_LABELS: Readonly<Record<ReasonKind, string>> = {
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

function formatReason({ kind, shanten, ukeire, winChance, points, dealInChance }: Reason): string {
  if (kind === 'win') return `win ${formatInteger(points)}`;
  const facts = [shanten === 0 ? 'tenpai' : `${shanten}-shanten`, formatCount(ukeire, 'tile')];
  if (kind !== 'fold' && winChance >= 0.005) {
    facts.push(`wins ${(100 * winChance).toFixed(0)}% for ${formatInteger(points)}`);
  }
  if (kind === 'fold' || dealInChance >= 0.0005) {
    facts.push(`deals in ${formatPercent(dealInChance)}`);
  }
  return `${REASON_LABELS[kind]}: ${facts.join(', ')}`;
}

const turnOf = ({ view }: Opinion): number => view.table.players[view.seat].river.length + 1;

const MAX_OPTIONS_SHOWN = 3;

/** The bot's best options by its own scores, plus the action that was played, whatever its rank. */
function renderExplanation({ explanation = {}, played }: Opinion): string[] {
  const { note, options = [] } = explanation;
  const rows = options
    .toSorted((a, b) => b.score - a.score)
    .filter(({ action }, place) => place < MAX_OPTIONS_SHOWN || isSameChoice(action, played))
    .map(renderOption);
  return [
    ...(note ? [`  The bot says: ${note}`] : []),
    ...(rows.length > 0 ? ["  The bot's own scores:", ...rows] : []),
  ].map(toPrintable);
}

function renderOpinion(opinion: Opinion): string {
  const { view, options, played, chosen, cost } = opinion;
  const { table, hand, seat } = view;
  const offer = table.offer ? `  on ${renderTile(table.offer.tile)} from ${table.turn}` : '';
  const tiles = [renderHand(hand.tiles, hand.drawn), ...table.players[seat].melds.map(renderMeld)];
  const line = (who: string, action: Action): string => {
    const { reason } = options.find((option) => option.action === action)!;
    return `  ${who.padEnd(8)}${formatAction(action).padEnd(18)}${formatReason(reason)}`;
  };
  return [
    `${roundName(table)}, turn ${turnOf(opinion)}: cost ${cost.toFixed(3)}`,
    `  ${tiles.join('  ')}${offer}`,
    line('Played', played),
    line('Bot', chosen),
    ...renderExplanation(opinion),
  ].join('\n');
}

function withActionText(option: { readonly action: Action }): object {
  return { ...option, action: formatAction(option.action) };
}

/** One of the `disagreements` of `review --json`. */
function opinionToJson(opinion: Opinion): object {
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
