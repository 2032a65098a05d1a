// One of our bots as a player on another mjai host: a line in, and perhaps a line out.
import { z } from 'zod';
import type { PipeDialect } from '../../bots/mjai/dialects';
import { excerpt, parseLine } from '../../bots/mjai/link';
import {
  NONE,
  differingField,
  discardReply,
  invitesReply,
  replyFor,
} from '../../bots/mjai/replies';
import { PASS, actionInfo, type Action } from '../../game/engine/actions';
import { followEvent } from '../../game/engine/follow';
import { roundName, type Seat } from '../../game/engine/state';
import { defaultAction, hasChoice, legalActions, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { Follower } from '../../game/records/mjai/follower';
import { gameMessage, type Message } from '../../game/records/mjai/messages';
import { mjaiTile } from '../../game/records/mjai/vocabulary';
import { checkMjaiCanExpress, type MjaiMessage } from '../../game/records/mjai/write';
import { meldStep } from '../../game/records/steps';
import { resolveRules, type RuleSettings } from '../../game/rules/resolve';
import { parseWith } from '../../game/validate';
import { faultText, type Fault } from '../match/game-loop';
import type { Actor } from '../seat/actor';
import { hostBot, type HostedBot } from '../seat/hosted-bot';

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
  can_act: z.boolean().nullish(),
  possible_actions: z.array(z.looseObject({ type: z.string() })).nullish(),
  cannot_dahai: z.array(z.string()).nullish(),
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

export class MjaiClient {
  /** Whether the last game has ended. */
  isOver = false;
  private dialect: ClientDialect | undefined;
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
    const messages = [value].flat().map((item) => parseWith(envelopeSchema, item));
    const last = messages.at(-1) ?? NONE;
    this.dialect ??= Array.isArray(value) ? 'batch' : last.type === 'hello' ? 'mjsonp' : 'mortal';
    if (last.type === 'hello') return JSON.stringify({ type: 'join', ...this.options.join });

    for (const message of messages) await this.follow(message);
    const reply = await this.replyTo(last);
    return reply && JSON.stringify(reply);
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
    if (message.type === 'start_game') return this.start(message);
    if (!this.game) throw new InputError(`${message.type} comes before start_game`);
    for (const event of this.game.follower.follow(message)) await this.game.bot.tell(event);
    if (message.type !== 'end_game') return;
    this.isOver = true;
    await this.dispose();
  }

  private async start(message: Message<'start_game'>): Promise<void> {
    const { actor, seed, seat = message.id } = this.options;
    if (seat === undefined) throw new InputError('start_game has no id, so give the seat');
    const rules = resolveRules({
      length: message.kyoku_first === 4 ? 'east' : 'east-south',
      ...(message.aka_flag === false && { redFives: [0, 0, 0] }),
      ...message.bgio_riichi?.rules,
      ...this.options.rules,
    });
    checkMjaiCanExpress(rules);
    await this.dispose();

    const bot = hostBot(actor, { rules, seed, seat }, (failure) => this.fault(faultText(failure)));
    this.game = { bot, follower: new Follower(rules, seat) };
    this.isOver = false;
  }

  private async replyTo(question: Envelope): Promise<MjaiMessage | MjaiMessage[] | null> {
    const view = this.game?.follower.view;
    const isInvited = view && question.can_act !== false && invitesReply(question, view.seat);
    const isAsked = isInvited && hasChoice(view);

    if (this.dialect === 'akochan') {
      if (!isInvited || !['tsumo', 'dahai', 'kakan'].includes(question.type)) return null;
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
