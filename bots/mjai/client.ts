// Plays a local bot as a client of an external mjai host. Each line gets at most one reply.
import * as z from 'zod';
import { PASS, actionInfo, type Action } from '../../game/engine/actions';
import { followEvent } from '../../game/engine/follow';
import { roundName, type Seat } from '../../game/engine/state';
import { defaultAction, hasChoice, legalActions, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { resolveRules, type RuleSettings } from '../../game/rules/resolve';
import { inferSeats } from '../../records/mjai/decode';
import { MjaiFollower } from '../../records/mjai/follower';
import { gameMessageSchema, type GameMessageOf } from '../../records/mjai/messages';
import { readGameLength } from '../../records/mjai/quirks';
import { applyStyle, type MjaiStyle } from '../../records/mjai/styles';
import { mjaiTile, type MjaiMessage } from '../../records/mjai/vocabulary';
import { withoutNulls } from '../../records/schemas';
import { meldStep } from '../../records/steps';
import { parseWith } from '../../records/validation';
import type { Actor } from '../host/actor';
import { formatFault, hostBot, type Fault, type HostedBot } from '../host/hosted-bot';
import type { PipeDialect } from './dialects';
import { excerpt, tryParseJson } from './link';
import { NONE, findMismatch, toDiscardReply, isAnswerable, isNorth, toReply } from './replies';

export type ClientDialect = PipeDialect | 'mjsonp' | 'request';

interface ClientOptions {
  readonly actor: Actor;
  readonly seed: string;
  /** The client's reply to `hello`. */
  readonly join: { readonly name: string; readonly room: string };
  /** By default `mjsonp` after a `hello`, `batch` for a list, and otherwise `mortal`. */
  readonly dialect?: ClientDialect;
  /** For a host whose `start_game` has no `id`. */
  readonly seat?: Seat;
  /** These override the rules that the host announces. */
  readonly rules?: RuleSettings;
  /** May throw, to stop the client. */
  readonly onFault: (fault: Fault) => void;
}

const envelopeSchema = z.looseObject({
  type: z.string(),
  can_act: z.boolean().optional(),
  possible_actions: z.array(z.looseObject({ type: z.string() })).optional(),
  cannot_dahai: z.array(z.string()).optional(),
  request_id: z.int().optional(),
});

type Envelope = z.output<typeof envelopeSchema>;

const FOLLOWED_TYPES = new Set<string>(
  gameMessageSchema.options.flatMap((option) => [...option.shape.type.values]),
);

/** The host's rules may be stricter than assumed here, and most hosts abort at an illegal reply. */
function isAllowedByHost(view: SeatView, action: Action, request: Envelope): boolean {
  const { type, tiles } = actionInfo(action);
  if (type === 'pass') return true;
  const isDiscard = type === 'discard' || request.type === 'reach';
  // Only a request with an ID lists the discards among its possible actions.
  if (isDiscard && request.request_id === undefined) {
    return !request.cannot_dahai?.includes(mjaiTile(tiles[0]));
  }
  const reply = isDiscard ? toDiscardReply(view, action) : toReply(view, action);
  return request.possible_actions?.some((one) => !findMismatch(one, reply)) ?? true;
}

function allowedActions(view: SeatView, type: 'discard' | 'riichi', request: Envelope): Action[] {
  const ofType = legalActions(view).filter((action) => actionInfo(action).type === type);
  return ofType.filter((action) => isAllowedByHost(view, action, request));
}

/** The host's `error` message, after which it closes the connection. */
export class HostError extends InputError {}

function inferSeat({ tehais }: GameMessageOf<'start_kyoku'>): Seat {
  const shown = [...tehais.keys()].filter((seat) => tehais[seat]?.length);
  if (shown.length !== 1) throw new InputError('start_game has no id, so give the seat');
  return shown[0];
}

export class MjaiClient {
  /** Whether the last game has ended. */
  isOver = false;
  /** The bot's place and score in it, if it was played to the end. */
  result: { readonly rank: number; readonly score: number } | null = null;
  private dialect: ClientDialect | undefined;
  /** A `start_game` is kept here until the first round reveals the number of seats. */
  private pendingStart: GameMessageOf<'start_game'> | null = null;
  private style: MjaiStyle = 'akagi';
  private game: { readonly bot: HostedBot; readonly follower: MjaiFollower } | null = null;
  /** A declared riichi, whose discard is sent once the host has echoed `reach`. */
  private pendingRiichi: Action | null = null;

  constructor(private readonly options: ClientOptions) {
    this.dialect = options.dialect;
  }

  /** Returns the reply, if any. Throws an InputError for an invalid line, or the host's `error`. */
  async answer(line: string): Promise<string | null> {
    const value = tryParseJson(line);
    if (value === undefined) throw new InputError(`this is not JSON: ${excerpt(line)}`);
    const messages = [value].flat().map((item) => parseWith(envelopeSchema, withoutNulls(item)));
    // RiichiEnv can reveal a dora indicator between a kan or a North and the replies to it.
    const last = messages.findLast(({ type }) => type !== 'dora') ?? NONE;
    this.dialect ??= Array.isArray(value) ? 'batch' : last.type === 'hello' ? 'mjsonp' : 'mortal';
    if (last.type === 'hello') return JSON.stringify({ type: 'join', ...this.options.join });

    for (const message of messages) await this.follow(message);
    const reply = await this.replyTo(last);
    if (reply === null) return null;
    const seats = this.game?.follower.view.table.rules.seats ?? 4;
    const toHostStyle = (one: MjaiMessage): MjaiMessage => applyStyle(one, this.style, seats);
    return JSON.stringify(Array.isArray(reply) ? reply.map(toHostStyle) : toHostStyle(reply));
  }

  async dispose(): Promise<void> {
    try {
      await this.game?.bot.dispose();
    } finally {
      this.game = null;
    }
  }

  private async follow(envelope: Envelope): Promise<void> {
    if (envelope.type === 'error') {
      throw new HostError(`the host says: ${excerpt(String(envelope.message))}`);
    }
    if (envelope.type === 'action_ack') return this.checkAcknowledgement(envelope);
    // Some hosts define extra message types, which are ignored.
    if (!FOLLOWED_TYPES.has(envelope.type)) return;
    const message = parseWith(gameMessageSchema, envelope);
    if (message.type === 'start_game') {
      [this.pendingStart, this.isOver] = [message, false];
      return this.dispose();
    }
    if (this.pendingStart && message.type === 'start_kyoku') {
      this.startGame(this.pendingStart, message);
    }
    if (message.type === 'end_game') this.isOver = true;
    if (!this.game) {
      // If the seat had no decision in a round, mjai.app sends only the round's end.
      if (message.type.startsWith('end_')) return;
      if (this.pendingStart) throw new InputError('no round has started');
      throw new InputError(`${message.type} comes before start_game`);
    }
    this.detectStyle(envelope);
    if (message.type === 'dahai' || message.type === 'start_kyoku') this.pendingRiichi = null;
    const { bot, follower } = this.game;
    for (const event of follower.follow(message)) {
      if (event.type === 'gameOver') {
        const { ranks, scores } = event.outcome;
        this.result = { rank: ranks[follower.view.seat], score: scores[follower.view.seat] };
      }
      await bot.sendEvent(event);
    }
    if (this.isOver) await this.dispose();
  }

  /** A stale reply follows a request that has been reported as defaulted. */
  private checkAcknowledgement({ status, reason, request_id: id }: Envelope): void {
    if (!this.game || status === 'accepted' || status === 'stale') return;
    const why = typeof reason === 'string' ? `: ${reason}` : '';
    this.reportFault(`the host marked request ${id} as ${excerpt(String(status))}${why}`);
  }

  private startGame(start: GameMessageOf<'start_game'>, round: GameMessageOf<'start_kyoku'>): void {
    const { actor, seed, seat = start.id ?? inferSeat(round) } = this.options;
    const seats = inferSeats(start, round);
    const rules = resolveRules({
      seats,
      length: readGameLength(start) ?? 'east-south',
      ...(start.aka_flag === false && { redFives: [0, 0, 0] }),
      ...start.bgio_riichi?.rules,
      ...this.options.rules,
    });
    if (seat >= rules.seats) throw new InputError(`a game of three has no seat ${seat}`);

    const bot = hostBot(actor, { rules, seed, seat }, (failure) =>
      this.reportFault(formatFault(failure)),
    );
    this.game = { bot, follower: new MjaiFollower(rules, seat) };
    this.style = round.tehais.length === 3 ? 'riichienv' : 'akagi';
    this.pendingStart = null;
  }

  /** The host's name for setting a North aside overrides the style guessed from `tehais`. */
  private detectStyle({ type, possible_actions }: Envelope): void {
    const name = [type, ...(possible_actions ?? []).map((action) => action.type)].find(isNorth);
    if (name) this.style = name === 'kita' ? 'riichienv' : 'akagi';
  }

  private async replyTo(request: Envelope): Promise<MjaiMessage | MjaiMessage[] | null> {
    const view = this.game?.follower.view;
    if (this.dialect === 'request') {
      if (request.type !== 'request_action') return null;
      // The request after a `reach` is for its discard.
      const type = this.pendingRiichi === null ? request.type : 'reach';
      const mustDecide = view && hasChoice(view);
      const reply = mustDecide ? await this.singleReply(view, { ...request, type }) : NONE;
      return { ...reply, request_id: request.request_id };
    }
    const mayReply = view && request.can_act !== false && isAnswerable(request, view.seat);
    const mustDecide = mayReply && hasChoice(view);

    if (this.dialect === 'akochan') {
      if (!mayReply || ['chi', 'pon', 'reach', 'ankan'].includes(request.type)) return null;
      return mustDecide ? this.listReply(view, request) : [NONE];
    }
    if (mustDecide) return this.singleReply(view, request);
    // A host that sets `can_act` waits for a reply, even if the seat has no choice under our rules.
    return this.dialect === 'mortal' && !(mayReply && request.can_act) ? null : NONE;
  }

  private async singleReply(view: SeatView, request: Envelope): Promise<MjaiMessage> {
    if (request.type === 'reach') {
      const allowed = allowedActions(view, 'riichi', request);
      const action = allowed.find((one) => one === this.pendingRiichi) ?? allowed.at(-1);
      return toDiscardReply(view, action ?? defaultAction(view));
    }
    const action = await this.decide(view, request);
    if (actionInfo(action).type === 'riichi') this.pendingRiichi = action;
    return toReply(view, action);
  }

  private async listReply(view: SeatView, request: Envelope): Promise<MjaiMessage[]> {
    const action = await this.decide(view, request);
    const { type, tiles } = actionInfo(action);
    const reply = toReply(view, action);
    if (type === 'riichi') return [reply, toDiscardReply(view, action)];
    if (type !== 'chi' && type !== 'pon') return [reply];
    // The list must include the discard, so the bot gets a view in which the call succeeded.
    const call = { tile: view.table.offer!.tile, from: view.table.turn };
    const called = followEvent(view, meldStep(view.seat, type, tiles, call));
    return [reply, toDiscardReply(called, await this.decide(called, NONE))];
  }

  private async decide(view: SeatView, request: Envelope): Promise<Action> {
    const action = await this.game!.bot.decide(view);
    if (isAllowedByHost(view, action, request)) return action;
    this.reportFault(`the host does not allow ${JSON.stringify(toReply(view, action))}`);
    if (view.table.step !== 'turn') return PASS;
    return allowedActions(view, 'discard', request).at(-1) ?? defaultAction(view);
  }

  private reportFault(message: string): void {
    const { seat, table } = this.game!.follower.view;
    this.options.onFault({ seat, round: roundName(table), message });
  }
}
