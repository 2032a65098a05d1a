// One of our bots as a player on another mjai host: a line in, and perhaps a line out.
import { z } from 'zod';
import { PASS, actionInfo, type Action } from '../../game/engine/actions';
import { followEvent } from '../../game/engine/follow';
import { roundName, type Seat } from '../../game/engine/state';
import { defaultAction, hasChoice, legalActions, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { resolveRules, type RuleSettings } from '../../game/rules/resolve';
import { seatsShownBy } from '../../records/mjai/decode';
import { Follower } from '../../records/mjai/follower';
import { lengthStatedBy } from '../../records/mjai/habits';
import { gameMessage, type Message } from '../../records/mjai/messages';
import { inStyle, type MjaiStyle } from '../../records/mjai/styles';
import { mjaiTile, type MjaiMessage } from '../../records/mjai/vocabulary';
import { withoutNulls } from '../../records/schemas';
import { meldStep } from '../../records/steps';
import { parseWith } from '../../records/validation/parse';
import type { Actor } from '../host/actor';
import { faultText, hostBot, type Fault, type HostedBot } from '../host/hosted-bot';
import type { PipeDialect } from './dialects';
import { excerpt, parseLine } from './link';
import { NONE, differingField, discardReply, invitesReply, isNorth, replyFor } from './replies';

export type ClientDialect = PipeDialect | 'mjsonp';

interface ClientOptions {
  readonly actor: Actor;
  readonly seed: string;
  /** What the client answers `hello` with. */
  readonly join: { readonly name: string; readonly room: string };
  /** By default `mjsonp` after a `hello`, `batch` for a list, and otherwise `mortal`. */
  readonly dialect?: ClientDialect;
  /** For a host whose `start_game` has no `id`. */
  readonly seat?: Seat;
  /** These come before whatever the host says of its rules. */
  readonly rules?: RuleSettings;
  /** May throw, to stop the client. */
  readonly onFault: (fault: Fault) => void;
}

const envelopeSchema = z.looseObject({
  type: z.string(),
  can_act: z.boolean().optional(),
  possible_actions: z.array(z.looseObject({ type: z.string() })).optional(),
  cannot_dahai: z.array(z.string()).optional(),
});

type Envelope = z.output<typeof envelopeSchema>;

const FOLLOWED_TYPES = new Set<string>(
  gameMessage.options.flatMap((option) => [...option.shape.type.values]),
);

/** A host's rules may be narrower than we think, and most hosts end the game at an illegal reply. */
function isOffered(view: SeatView, action: Action, question: Envelope): boolean {
  const { type, tiles } = actionInfo(action);
  if (type === 'pass') return true;
  if (type === 'discard' || question.type === 'reach') {
    return !question.cannot_dahai?.includes(mjaiTile(tiles[0]));
  }
  const reply = replyFor(view, action);
  return question.possible_actions?.some((one) => !differingField(one, reply)) ?? true;
}

function seatShownBy({ tehais }: Message<'start_kyoku'>): Seat {
  const shown = [...tehais.keys()].filter((seat) => tehais[seat]?.length);
  if (shown.length !== 1) throw new InputError('start_game has no id, so give the seat');
  return shown[0];
}

export class MjaiClient {
  /** Whether the last game has ended. */
  isOver = false;
  private dialect: ClientDialect | undefined;
  /** The `start_game` of a game whose first round has yet to show its seats. */
  private head: Message<'start_game'> | null = null;
  private style: MjaiStyle = 'akagi';
  private game: { readonly bot: HostedBot; readonly follower: Follower } | null = null;
  /** A riichi whose discard is due once the host has echoed `reach`. */
  private riichi: Action | null = null;

  constructor(private readonly options: ClientOptions) {
    this.dialect = options.dialect;
  }

  /** Throws an InputError for a line that cannot be followed, and for the host's `error`. */
  async answer(line: string): Promise<string | null> {
    const value = parseLine(line);
    if (value === undefined) throw new InputError(`this is not JSON: ${excerpt(line)}`);
    const messages = [value].flat().map((item) => parseWith(envelopeSchema, withoutNulls(item)));
    // RiichiEnv can turn an indicator between a kan or North and the answers to it.
    const last = messages.findLast(({ type }) => type !== 'dora') ?? NONE;
    this.dialect ??= Array.isArray(value) ? 'batch' : last.type === 'hello' ? 'mjsonp' : 'mortal';
    if (last.type === 'hello') return JSON.stringify({ type: 'join', ...this.options.join });

    for (const message of messages) await this.follow(message);
    const reply = await this.replyTo(last);
    if (reply === null || Array.isArray(reply)) {
      return reply && JSON.stringify(reply.map((one) => this.styled(one)));
    }
    return JSON.stringify(this.styled(reply));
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
      throw new InputError(`the host says: ${excerpt(String(envelope.message))}`);
    }
    // Hosts add types of their own.
    if (!FOLLOWED_TYPES.has(envelope.type)) return;
    const message = parseWith(gameMessage, envelope);
    if (message.type === 'start_game') {
      [this.head, this.isOver] = [message, false];
      return this.dispose();
    }
    if (this.head && message.type === 'start_kyoku') this.start(this.head, message);
    if (message.type === 'end_game') this.isOver = true;
    // mjai.app sends only the end of a round in which the seat had no decision.
    if (!this.game && message.type.startsWith('end_')) return;
    if (!this.game) {
      throw new InputError(
        this.head ? 'no round has started' : `${message.type} comes before start_game`,
      );
    }
    this.learnStyle(envelope);
    for (const event of this.game.follower.follow(message)) await this.game.bot.tell(event);
    if (this.isOver) await this.dispose();
  }

  private start(head: Message<'start_game'>, round: Message<'start_kyoku'>): void {
    const { actor, seed, seat = head.id ?? seatShownBy(round) } = this.options;
    const seats = seatsShownBy(head, round);
    const rules = resolveRules({
      seats,
      length: lengthStatedBy(head) ?? 'east-south',
      ...(head.aka_flag === false && { redFives: [0, 0, 0] }),
      ...head.bgio_riichi?.rules,
      ...this.options.rules,
    });
    if (seat >= rules.seats) throw new InputError(`a game of three has no seat ${seat}`);

    const bot = hostBot(actor, { rules, seed, seat }, (failure) => this.fault(faultText(failure)));
    this.game = { bot, follower: new Follower(rules, seat) };
    this.style = round.tehais.length === 3 ? 'riichienv' : 'akagi';
    this.head = null;
  }

  /** A host's own name for setting a North aside overrules what the length of its lists implies. */
  private learnStyle({ type, possible_actions }: Envelope): void {
    const name = [type, ...(possible_actions ?? []).map((action) => action.type)].find(isNorth);
    if (name) this.style = name === 'kita' ? 'riichienv' : 'akagi';
  }

  private styled(reply: MjaiMessage): MjaiMessage {
    return inStyle(reply, this.style, this.game?.follower.view.table.rules.seats ?? 4);
  }

  private async replyTo(question: Envelope): Promise<MjaiMessage | MjaiMessage[] | null> {
    const view = this.game?.follower.view;
    const isInvited = view && question.can_act !== false && invitesReply(question, view.seat);
    const isAsked = isInvited && hasChoice(view);

    if (this.dialect === 'akochan') {
      if (!isInvited || ['chi', 'pon', 'reach', 'ankan'].includes(question.type)) return null;
      return isAsked ? this.listReply(view, question) : [NONE];
    }
    if (isAsked) return this.singleReply(view, question);
    // A host that says the seat can act is waiting for a line, whatever we think.
    return this.dialect === 'mortal' && !(isInvited && question.can_act) ? null : NONE;
  }

  private async singleReply(view: SeatView, question: Envelope): Promise<MjaiMessage> {
    if (question.type === 'reach') {
      const isRiichi = (action: Action): boolean =>
        actionInfo(action).type === 'riichi' && isOffered(view, action, question);
      const fitting = legalActions(view).filter(isRiichi);
      const action = fitting.find((one) => one === this.riichi) ?? fitting.at(-1);
      return discardReply(view, action ?? defaultAction(view));
    }
    const action = await this.decide(view, question);
    if (actionInfo(action).type === 'riichi') this.riichi = action;
    return replyFor(view, action);
  }

  private async listReply(view: SeatView, question: Envelope): Promise<MjaiMessage[]> {
    const action = await this.decide(view, question);
    const { type, tiles } = actionInfo(action);
    const reply = replyFor(view, action);
    if (type === 'riichi') return [reply, discardReply(view, action)];
    if (type !== 'chi' && type !== 'pon') return [reply];
    // The discard is wanted before the call is granted, so the bot is shown what would be.
    const call = { tile: view.table.offer!.tile, from: view.table.turn };
    const called = followEvent(view, meldStep(view.seat, type, tiles, call));
    return [reply, discardReply(called, await this.decide(called, NONE))];
  }

  private async decide(view: SeatView, question: Envelope): Promise<Action> {
    const action = await this.game!.bot.decide(view);
    if (isOffered(view, action, question)) return action;
    this.fault(`the host does not allow ${JSON.stringify(replyFor(view, action))}`);
    if (view.table.step !== 'turn') return PASS;
    const isAllowedDiscard = (action: Action): boolean =>
      actionInfo(action).type === 'discard' && isOffered(view, action, question);
    return legalActions(view).findLast(isAllowedDiscard) ?? defaultAction(view);
  }

  private fault(message: string): void {
    const { seat, table } = this.game!.follower.view;
    this.options.onFault({ seat, round: roundName(table), message });
  }
}
