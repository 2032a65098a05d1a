import { toPrintable } from '../../arena/report/text';
import { RiichiBot, type BotOptions } from '../../bots/riichi-bot';
import { actionInfo, formatAction, parseAction, type Action } from '../../game/engine/actions';
import {
  defaultAction,
  discardOf,
  furiten,
  isLegal,
  legalActions,
  whyIllegal,
  type SeatView,
} from '../../game/engine/view';
import { InputError, quote } from '../../game/errors';
import { parseTile } from '../../game/tiles/notation';
import { toHalfWidth } from '../../game/tiles/scan';
import { print, promptLine } from '../output';
import { renderSeat, renderTable, renderTile, renderTiles } from './table';

interface ManualOptions extends BotOptions {
  readonly labels?: readonly string[];
  /** Called at the end of input, or on `!quit`. */
  readonly onQuit?: () => void;
}

const HELP = `Type the number of an action, a tile to discard such as p1, or an action in full such as
"riichi p1" or "chi p4 p5". !print shows the table, and !quit ends the game.`;

/** A person who plays in the terminal. */
export class Manual extends RiichiBot {
  constructor(private readonly options: ManualOptions = {}) {
    super(options);
  }

  async choose(view: SeatView): Promise<Action> {
    const { labels = [], onQuit } = this.options;
    const menu = createMenu(view);
    await print(renderPrompt(view, labels[view.seat], menu));
    for (;;) {
      const line = toHalfWidth((await promptLine('> ')) ?? '!quit');
      if (line === '!quit') {
        onQuit?.();
        return defaultAction(view);
      }
      if (line === '!print') await print(renderTable([view], labels));
      else if (line === '' || /^[!?]|^help$/.test(line)) await print(HELP);
      else {
        try {
          const action = parseInput(line, view, menu);
          const refusal = whyIllegal(view, action);
          if (refusal) throw new InputError(refusal.message);
          return action;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          await print(`Refused: ${toPrintable(error.message)}`);
        }
      }
    }
  }
}

/** Item 0 is the default action. Other discards are entered by tile, so they are not listed. */
function createMenu(view: SeatView): Action[] {
  const first = defaultAction(view);
  const others = legalActions(view).filter((action) => actionInfo(action).type !== 'discard');
  return [...new Set([first, ...others])];
}

function renderPrompt(view: SeatView, label: string, menu: readonly Action[]): string {
  const { table, hand, seat } = view;
  const waits = `    waits  ${renderTiles(hand.waits)}${furiten(view) ? '  (furiten)' : ''}`;
  return [
    '',
    ...renderSeat(view, seat, label),
    ...(hand.waits.length > 0 ? [waits] : []),
    table.offer
      ? `Seat ${table.turn} offers ${renderTile(table.offer.tile)}. Choose a number:`
      : `Your turn, with ${table.tilesLeft} left to draw. Type a tile to discard, or a number:`,
    ...menu.map((action, number) => `  ${number}  ${formatAction(action)}`),
  ].join('\n');
}

function parseInput(line: string, view: SeatView, menu: readonly Action[]): Action {
  if (/^\d+$/.test(line)) {
    if (Number(line) < menu.length) return menu[Number(line)];
    throw new InputError(
      `there is no action ${quote(Number(line))}; the last is ${menu.length - 1}`,
    );
  }
  if (/^([a-z]\d|\d[a-z])$/i.test(line)) return discardOf(view, parseTile(line));
  const action = parseAction(line);
  // The word "drawn" may be omitted if the drawn tile is the only one that matches.
  const { type, tiles, drawn } = actionInfo(action);
  const namesDrawnTile = (type === 'discard' || type === 'riichi') && tiles[0] === view.hand.drawn;
  return namesDrawnTile && !drawn && !isLegal(view, action) ? parseAction(`${line} drawn`) : action;
}
