// From a bot's class to an instance that sits in a seat.
import type { Ctx, State as Store } from 'boardgame.io';
import type { Bot } from 'boardgame.io/ai';
import { actionOfMove, enumerate } from '../../game/bgio/moves';
import type { GameEvent } from '../../game/engine/events';
import { samplerFor } from '../../game/engine/sample';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { fastRandom, type Random } from '../../game/random/fast';
import type { RiichiGame } from '../../game/riichi';
import type { Rules } from '../../game/rules/options';
import { isBuiltIn, type BotClass } from '../built-in';
import type { Choice, ReasonsListener, RiichiBot, Seating } from '../riichi-bot';

/** What a host needs of a bot. */
export interface SeatedBot {
  decide(view: SeatView, onReasons?: ReasonsListener): Choice | Promise<Choice>;
  observe?(event: GameEvent): void;
  dispose?(): void | Promise<void>;
  /** Tries, once before any game, whatever the bot needs from outside. */
  preflight?(): void | Promise<void>;
}

/** A bot class with the arguments that its constructor is to get. */
export interface Actor {
  readonly Bot: BotClass;
  readonly options?: Readonly<Record<string, unknown>>;
  /** For a bot from a user's file: the line of theirs at which an error was thrown. */
  readonly sourceLineOf?: (thrown: unknown) => string | undefined;
  /** Takes the place of the constructor, for a host that stands between the game and the bot. */
  readonly seat?: (seating: Seating) => SeatedBot;
}

/** Whether the bot may have the host's own view. Subclasses of built-in bots must say so. */
export function readsOnly({ Bot }: Actor): boolean {
  return isBuiltIn(Bot) || ('readsOnly' in Bot && Bot.readsOnly === true);
}

const games = new WeakMap<Rules, RiichiGame>();

/** Without a seed, so that a bot which searches through the Game cannot deal the real walls. */
function gameFor(rules: Rules): RiichiGame {
  // eslint-disable-next-line no-restricted-globals -- few bots use it, and it is slow to load
  const { createRiichi } = require('../../game/riichi') as typeof import('../../game/riichi');
  if (!games.has(rules)) games.set(rules, createRiichi({ rules }));
  return games.get(rules)!;
}

/** One getter for all bots' options. Each having its own, or a spread, costs 5% of a quick game. */
const GAME_OPTION: PropertyDescriptor = {
  enumerable: true,
  get(this: Seating) {
    return gameFor(this.rules);
  },
};

export function seatBot(actor: Actor, seating: Seating): SeatedBot {
  if (actor.seat) return actor.seat(seating);
  const { Bot, options } = actor;
  const { rules, seed, seat } = seating;
  // Not instanceof: a user's class may extend another copy of this package.
  const isRiichiBot = 'decide' in Bot.prototype;
  const ownSeed = isRiichiBot ? seed : `${seed}/${seat}`;
  const given = { rules, seed: ownSeed, seat, onFault: seating.onFault, enumerate };
  if (options) Object.assign(given, options, { seed: ownSeed, enumerate });
  // A bot's own arguments may have taken the place of `rules`.
  const game = options ? { enumerable: true, get: () => gameFor(rules) } : GAME_OPTION;
  const bot = new Bot(Object.defineProperty(given, 'game', game));
  if (isRiichiBot) return bot as RiichiBot;
  // MCTSBot plays moves through the Game, and they need more than a view.
  if (!('playout' in bot)) {
    return { decide: (view) => askPlainBot(bot, viewStore(view), view.seat) };
  }
  const random = fastRandom(`${seed}/${seat}/hidden tiles`);
  return { decide: (view) => askPlainBot(bot, sampledStore(view, random), view.seat) };
}

/** The same actor, with something of the host's in the way of each decision. */
export function interposed(actor: Actor, decider: (bot: SeatedBot) => SeatedBot['decide']): Actor {
  const seat = (seating: Seating): SeatedBot => {
    const bot = seatBot(actor, seating);
    return {
      decide: decider(bot),
      observe: bot.observe?.bind(bot),
      dispose: bot.dispose?.bind(bot),
    };
  };
  return { ...actor, seat };
}

/** The state as the seat's own boardgame.io client would hold it. */
function viewStore(view: SeatView): Store {
  const { table } = view;
  const playerID = String(view.seat);
  const ctx: Ctx = {
    numPlayers: table.players.length,
    playOrder: table.players.map((_, seat) => String(seat)),
    playOrderPos: table.turn,
    currentPlayer: String(table.turn),
    activePlayers: { [playerID]: table.step === 'turn' ? 'play' : 'respond' },
    turn: table.decision + 1,
    phase: table.step,
  };
  return {
    G: view,
    ctx,
    plugins: {},
    _undo: [],
    _redo: [],
    _stateID: table.decision,
  };
}

/** A whole state that looks the same from the seat, with a guess in place of each hidden tile. */
function sampledStore(view: SeatView, random: Random): Store {
  // eslint-disable-next-line no-restricted-globals -- few bots use it, and it is slow to load
  const internal = require('boardgame.io/internal') as typeof import('boardgame.io/internal');
  const { rules } = view.table;
  const G = { ...samplerFor(view)(random), events: [] };
  // The first phase ends at once, and hands over to the phase of the table's step.
  const game = { ...gameFor(rules), setup: () => G };
  return internal.InitializeGame({ game, numPlayers: rules.seats });
}

async function askPlainBot(bot: Bot, store: Store, seat: Seat): Promise<Choice> {
  const { action } = await bot.play(store, String(seat));
  return actionOfMove(action.payload.type, action.payload.args?.[1]);
}
