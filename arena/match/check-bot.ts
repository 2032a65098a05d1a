// Plays a bot through one scripted round, and then a second one to check that it is still in sync.
import { wrapDecide, readsOnly, type Actor } from '../../bots/host/actor';
import type { TraceListener } from '../../bots/mjai/link';
import { Outbox } from '../../bots/mjai/outbox';
import { RiichiBot } from '../../bots/riichi-bot';
import { TSUMO, parseAction, type Action } from '../../game/engine/actions';
import { deepCopy } from '../../game/engine/clone';
import { createRound, type WallPlan } from '../../game/engine/create';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { turnsAfter, type Seat } from '../../game/engine/state';
import { dealFrom } from '../../game/engine/transitions';
import { defaultAction, isLegal, type SeatView } from '../../game/engine/view';
import { PRESETS } from '../../game/rules/presets';
import { BOT_SEAT, CLOSING_HAND, IDLE_HAND, type CheckSituation } from './check-situations';
import { EngineReferee, type RefereeClass } from './game-loop';
import { StrictFaultError, playMatch } from './match';

export interface CheckResult {
  readonly name: string;
  /** `declined`: no fault, but the bot's own choices kept the situation from arising. */
  readonly status: 'passed' | 'declined' | 'failed';
  readonly fault?: string;
  /** The messages that the bot received and sent, up to its fault. */
  readonly transcript?: readonly string[];
}

/** Bankruptcy is off, so that the second round is always played. */
export const CHECK_RULES = { ...PRESETS.tenhou, length: 'east', bust: false } as const;

class ScriptedBot extends RiichiBot {
  private readonly script: Action[];

  constructor({ script }: { script: readonly string[] }) {
    super();
    this.script = script.map(parseAction);
  }

  override observe({ type }: GameEvent): void {
    if (type === 'nextRound') this.script.length = 0;
  }

  choose(view: SeatView): Action {
    if (isLegal(view, this.script[0])) return this.script.shift()!;
    return isLegal(view, TSUMO) ? TSUMO : defaultAction(view);
  }
}

/** In this round the bot has one turn, and then seat 0 wins. */
function planLastRound(drawsBeforeBot: number): WallPlan {
  return { hands: [CLOSING_HAND, '', '', IDLE_HAND], draws: `${'z6'.repeat(drawsBeforeBot)}z1s9` };
}

function createCheckReferee(firstRound: WallPlan): RefereeClass {
  return class extends EngineReferee {
    private deals = 0;

    override play(seat: Seat, action: Action): void {
      const { state } = this;
      const { table } = state;
      if (table.step !== 'deal' || seat !== BOT_SEAT) return super.play(seat, action);
      const isFirst = this.deals++ === 0;
      const plan = isFirst ? firstRound : planLastRound(turnsAfter(table, table.dealer, BOT_SEAT));
      // End the game after the second round, whatever its result.
      if (!isFirst) state.table = { ...table, rules: { ...table.rules, length: 'one-round' } };
      const { wall } = createRound({ seed: 'check', start: { dealer: table.dealer }, wall: plan });
      dealFrom(state, wall, this.listener);
    }
  };
}

/** Returns text such as `pon by 2`, `riichi by 1`, `ron by 0 and 2` or `fourWinds`. */
function describeEvent(event: GameEvent): string[] {
  if (event.type === 'meld') return [`${event.meld.type} by ${event.seat}`];
  if (event.type === 'deposit') return [`riichi by ${event.seat}`];
  if (event.type !== 'result') return [];
  const { reason, winners } = event.result;
  const seats = winners.map(({ seat }) => seat).toSorted();
  return [seats.length > 0 ? `${reason} by ${seats.join(' and ')}` : reason];
}

/** The transcript of a bot that has no protocol trace: its events as mjai messages. */
function toMjaiLines(events: readonly GameEvent[]): string[] {
  const outbox = new Outbox(CHECK_RULES, BOT_SEAT, []);
  for (const event of events) outbox.add(eventFor(event, BOT_SEAT));
  return outbox.unsent.slice(1).map(({ message }) => `> ${JSON.stringify(message)}`);
}

const MAX_TRANSCRIPT_LINES = 1000;

export async function checkBot(actor: Actor, situation: CheckSituation): Promise<CheckResult> {
  const { name, scripts = [], expectedEvent, ...firstWall } = situation;
  const events: GameEvent[] = [];
  const lines: string[] = [];
  const trace: TraceListener = (direction, line) => {
    if (lines.push(`${direction} ${line}`) > MAX_TRANSCRIPT_LINES) lines.shift();
  };
  const others = [0, 1, 2].map((seat) => ({
    Bot: ScriptedBot,
    options: { script: scripts[seat] ?? [] },
  }));
  const traced = { ...actor, options: { trace, ...actor.options } };
  try {
    await playMatch({
      rules: CHECK_RULES,
      seed: name,
      actors: [...others, readsOnly(actor) ? enforceReadsOnly(traced) : traced],
      Referee: createCheckReferee(firstWall),
      listener: (event) => events.push(event),
      strict: true,
    });
  } catch (error) {
    if (!(error instanceof StrictFaultError)) throw error;
    const transcript = lines.length > 0 ? lines : toMjaiLines(events);
    return { name, status: 'failed', fault: error.message, transcript };
  }
  const roundEnd = events.findIndex(({ type }) => type === 'nextRound');
  const occurred = events.slice(0, roundEnd).flatMap(describeEvent);
  return { name, status: occurred.includes(expectedEvent) ? 'passed' : 'declined' };
}

const VIOLATION = 'the bot has readsOnly, but';

/** Returns the path of the first field that differs, or null. */
function findChange(before: unknown, after: unknown, path: string): string | null {
  if (!(before instanceof Object && after instanceof Object)) return before === after ? null : path;
  for (const key of Object.keys({ ...before, ...after })) {
    const inner = Array.isArray(before) ? `${path}[${key}]` : `${path}.${key}`;
    const change = findChange(Reflect.get(before, key), Reflect.get(after, key), inner);
    if (change) return change;
  }
  return null;
}

/** Makes every later read throw, except of the rules, which are immutable and may be kept. */
function revoke(part: object): void {
  for (const [key, value] of Object.entries(part) as [string, unknown][]) {
    if (value instanceof Object && key !== 'rules') revoke(value);
    Object.defineProperty(part, key, {
      get() {
        throw new Error(`${VIOLATION} it read a view that it kept from an earlier decision`);
      },
    });
  }
}

/** Checks that a bot which declares `readsOnly` neither mutates its view nor keeps it. */
function enforceReadsOnly(actor: Actor): Actor {
  return wrapDecide(actor, (bot) => async (view) => {
    const copy = { ...deepCopy(view), table: { ...deepCopy(view.table), rules: view.table.rules } };
    const choice = await bot.decide(copy);
    const change = findChange(view, copy, 'view');
    if (change) throw new Error(`${VIOLATION} it changed ${change}`);
    revoke(copy);
    return choice;
  });
}
