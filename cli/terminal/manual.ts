import { printable } from '../../arena/report/text';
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
import { print } from '../output';
import { ask } from './input';
import { seatLines, tableText } from './table';
import { tileText, tilesText } from './tiles';

interface ManualOptions extends BotOptions {
  readonly labels?: readonly string[];
  /** Called at the end of input, or on `!quit`. */
  readonly onLeave?: () => void;
}

const HELP = `Type the number of an action, a tile to discard such as p1, or an action in full such as
"riichi p1" or "chi p4 p5". !print shows the table, and !quit ends the game.`;

/** A person at the terminal. */
export class Manual extends RiichiBot {
  constructor(private readonly options: ManualOptions = {}) {
    super(options);
  }

  async choose(view: SeatView): Promise<Action> {
    const { labels = [], onLeave } = this.options;
    const menu = menuFor(view);
    await print(promptText(view, labels[view.seat], menu));
    for (;;) {
      const line = toHalfWidth((await ask('> ')) ?? '!quit');
      if (line === '!quit') {
        onLeave?.();
        return defaultAction(view);
      }
      if (line === '!print') {
        await print(
          tableText(
            view.table,
            labels,
            labels.map((_, seat) => (seat === view.seat ? view.hand : null)),
          ),
        );
      } else if (line === '' || /^[!?]|^help$/.test(line)) await print(HELP);
      else {
        try {
          return legalActionFor(line, view, menu);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          await print(`Refused: ${printable(error.message)}`);
        }
      }
    }
  }
}

/** Action 0 changes least. Other discards are named by their tile, so they need no number. */
function menuFor(view: SeatView): Action[] {
  const first = defaultAction(view);
  return [
    first,
    ...legalActions(view).filter(
      (action) => action !== first && actionInfo(action).type !== 'discard',
    ),
  ];
}

function promptText(view: SeatView, label: string, menu: readonly Action[]): string {
  const { table, hand, seat } = view;
  const waits = `    waits  ${tilesText(hand.waits)}${furiten(view) ? '  (furiten)' : ''}`;
  return [
    '',
    ...seatLines(table, seat, label, hand),
    ...(hand.waits.length > 0 ? [waits] : []),
    table.offer
      ? `Seat ${table.turn} offers ${tileText(table.offer.tile)}. Choose a number:`
      : `Your turn, with ${table.tilesLeft} left to draw. Type a tile to discard, or a number:`,
    ...menu.map((action, number) => `  ${number}  ${formatAction(action)}`),
  ].join('\n');
}

function actionFor(line: string, view: SeatView, menu: readonly Action[]): Action {
  if (/^\d+$/.test(line)) {
    if (Number(line) < menu.length) return menu[Number(line)];
    throw new InputError(
      `there is no action ${quote(Number(line))}; the last is ${menu.length - 1}`,
    );
  }
  if (/^([a-z]\d|\d[a-z])$/i.test(line)) return discardOf(view, parseTile(line));
  const action = parseAction(line);
  // A person need not say "drawn" where only the drawn tile can be meant.
  const isDiscard = ['discard', 'riichi'].includes(actionInfo(action).type);
  const meansDrawn =
    isDiscard && !isLegal(view, action) && actionInfo(action).tiles[0] === view.hand.drawn;
  return meansDrawn && !actionInfo(action).drawn ? parseAction(`${line} drawn`) : action;
}

function legalActionFor(line: string, view: SeatView, menu: readonly Action[]): Action {
  const action = actionFor(line, view, menu);
  const refusal = whyIllegal(view, action);
  if (refusal) throw new InputError(refusal.message);
  return action;
}
