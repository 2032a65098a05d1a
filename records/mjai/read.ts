import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { validate } from '../check-record';
import { allRulesBut } from '../inference/open-rules';
import { hasField, type JsonDocument } from '../json';
import { seatOfLog } from '../one-seat/replay';
import type { GameRecord, RoundRecord } from '../record';
import { withoutNulls } from '../schemas';
import { addMessage, openRound, refuse, seatsShownBy, type OpenRound } from './decode';
import {
  endsAnExcerpt,
  lengthStatedBy,
  renumbered,
  rulesShownBy,
  withFirstDiscardMended,
  withRiichiAsAccepted,
  withoutFalseReds,
} from './habits';
import { notesIn, type LoggedMeta } from './log-notes';
import { gameMessage, type GameMessage, type Message, type PlayMessage } from './messages';

/** These say nothing about the game. The last three are RiichiLab's. */
const SILENT_TYPES: readonly unknown[] = [
  'hello',
  'join',
  'none',
  'request_action',
  'action_ack',
  'validation_result',
];

interface Line {
  readonly message: GameMessage;
  readonly line: number;
}

interface LoggedRound extends OpenRound {
  readonly metas: LoggedMeta[];
}

function linesOf(documents: readonly JsonDocument[]): Line[] {
  const lines: Line[] = [];
  for (const document of documents) {
    const type = hasField(document.value, 'type') && document.value.type;
    // A host abandons its game with this.
    if (type === 'error') break;
    if (SILENT_TYPES.includes(type)) continue;
    lines.push({
      message: validate(gameMessage, { ...document, value: withoutNulls(document.value) }),
      line: document.line,
    });
  }
  return lines;
}

function firstOf<Type extends GameMessage['type']>(
  lines: readonly Line[],
  type: Type,
): Message<Type> | undefined {
  return lines.find(({ message }) => message.type === type)?.message as Message<Type> | undefined;
}

/** mjai.app and RiichiEnv end a round so when a bot fails, and then charge it a penalty. */
function isPenalty({ message }: Line): boolean {
  return message.type === 'ryukyoku' && /^error/i.test(message.reason ?? '');
}

function addToRound(round: LoggedRound, message: PlayMessage): void {
  if (message.type === 'tsumo' && message.pai === null && !round.hands.some((own) => !own.length)) {
    throw new InputError('a drawn tile is hidden in a round that shows every hand');
  }
  if ('meta' in message && message.meta) {
    const seat = message.actor ?? round.steps.findLast((step) => step.type === 'draw')?.seat ?? 0;
    round.metas.push({ seat, afterSteps: round.steps.length, meta: message.meta });
  }
  addMessage(round, message);
}

function roundsIn(lines: readonly Line[], seats: number): LoggedRound[] {
  const rounds: LoggedRound[] = [];
  let isOver = false;
  lines.forEach(({ message, line }) => {
    if (message.type === 'end_kyoku') return;
    if (isOver || (message.type === 'start_game' && rounds.length > 0)) {
      throw new InputError(`line ${line}: several games in one file are unsupported`);
    }
    if (message.type === 'end_game') isOver = true;
    else if (message.type === 'start_kyoku') {
      rounds.push({ ...openRound(message, seats), metas: [] });
      const { oya, kyoku = oya + 1 } = message;
      if (kyoku !== oya + 1) refuse(rounds.at(-1)!, `seat ${oya} deals in kyoku ${kyoku}`);
    } else if (message.type === 'start_game') return;
    else if (rounds.length > 0) addToRound(rounds.at(-1)!, message);
    else throw new InputError(`line ${line}: ${message.type} comes before any start_kyoku`);
  });
  return rounds;
}

function finished(logged: LoggedRound, rules: Rules): RoundRecord {
  const { start, hands, indicator, ending, metas } = logged;
  const steps = withFirstDiscardMended(logged).map((step) => withoutFalseReds(step, rules));
  const round = { start, hands, indicator, steps, ending };
  const notes = notesIn(round, rules, metas);
  return notes.length > 0 ? { ...round, notes } : round;
}

/** Where a result has no payments, the next round's scores tell them. */
function withPayments(round: RoundRecord, scoresAfter?: readonly number[]): RoundRecord {
  const { ending } = round;
  if (!ending || [ending, ...ending.winners].some((one) => one.deltas ?? one.scoresAfter)) {
    return round;
  }
  return { ...round, ending: { ...ending, scoresAfter } };
}

function hidesUra({ steps, ending }: RoundRecord): boolean {
  const isInRiichi = ({ seat }: { seat: number }): boolean =>
    steps.some((step) => step.type === 'discard' && step.riichi && step.seat === seat);
  return !!ending?.winners.some((win) => !win.uraIndicators && isInRiichi(win));
}

/**
 * Programs differ in whose hands they show at a draw, in when they turn a kan's indicator, and in
 * whether they tell of a last deposit. With every hand known, the play decides these anyway.
 */
function forTheEngine(round: RoundRecord, isOurOwn: boolean): RoundRecord {
  const ending = round.ending && { ...round.ending, shown: undefined };
  return { ...round, ending, isLooselyTimed: !isOurOwn };
}

function finalOf(end: Message<'end_game'>, { hands, ending }: RoundRecord): GameRecord['final'] {
  const bySeat = end.majsoul_result?.toSorted((a, b) => a.seat - b.seat);
  const scores = (bySeat?.map((one) => one.part_point_1) ?? end.scores)?.slice(0, hands.length);
  // akochan repeats the last round's scores, without giving away any sticks that are left.
  const isRepeated = String(scores) === String(ending?.scoresAfter);
  return { scores: isRepeated ? undefined : scores, results: end.results };
}

/** The lines that tell of the game, as we number its seats, and what had to be done for that. */
function usableLines(all: Line[], seats: number): { lines: Line[]; warnings: string[] } {
  const warnings: string[] = [];
  const penalty = all.findIndex(isPenalty);
  let lines = penalty < 0 ? all : all.slice(0, penalty);
  if (penalty >= 0) {
    warnings.push(
      `the record is cut short at line ${all[penalty].line}, where the host punished a bot's fault`,
    );
  }
  const opening = firstOf(lines, 'start_kyoku');
  const firstDealer = opening?.kyoku ? (opening.oya - opening.kyoku + 5) % 4 : 0;
  if (firstDealer > 0 && seats === 4) {
    lines = lines.map(({ message, line }) => ({ message: renumbered(message, firstDealer), line }));
    warnings.push(`the log's seat ${firstDealer} dealt first, so it is called seat 0 here`);
  }
  return { lines, warnings };
}

function seatsIn(lines: readonly Line[]): 3 | 4 {
  const [head, opening] = [firstOf(lines, 'start_game'), firstOf(lines, 'start_kyoku')];
  return head?.bgio_riichi?.rules.seats ?? (opening ? seatsShownBy(head, opening) : 4);
}

export function readMjai(documents: readonly JsonDocument[]): GameRecord {
  const all = linesOf(documents);
  const seats = seatsIn(all);
  const { lines, warnings } = usableLines(all, seats);
  const logged = roundsIn(lines, seats);
  const [head, end] = [firstOf(lines, 'start_game'), firstOf(lines, 'end_game')];
  const stated = head?.bgio_riichi;
  const rules = stated?.rules ?? rulesShownBy(head, logged, seats, end !== undefined);
  const isOver = end && logged.length > 0 && !endsAnExcerpt(head, end, logged, rules);
  const final = isOver ? finalOf(end, logged.at(-1)!) : null;

  const onlySeat = seatOfLog({ rounds: logged });
  const isFromAkagi = onlySeat !== null && logged.every(({ ending }) => !ending);
  const rounds = logged.map((round, index) => {
    if (isFromAkagi) round = { ...round, steps: withRiichiAsAccepted(round.steps, onlySeat) };
    // After a draw, the final scores can include the sticks that were left on the table.
    const last = round.ending?.winners.length ? final?.scores : undefined;
    const scoresAfter = index + 1 < logged.length ? logged[index + 1].start.scores : last;
    const paid = withPayments(finished(round, rules), scoresAfter);
    return onlySeat === null ? forTheEngine(paid, stated !== undefined) : paid;
  });
  if (onlySeat !== null) {
    warnings.push(
      `the log shows only the tiles of seat ${onlySeat}, so the others' play is not checked`,
    );
  } else if (rounds.some(hidesUra)) {
    warnings.push('the log leaves out ura indicators, so they are guessed to fit the payments');
  }
  return {
    rules,
    openRules: stated ? undefined : allRulesBut(head && lengthStatedBy(head) ? 'length' : ''),
    players: head?.names ?? [],
    seed: stated?.seed,
    rounds,
    isFromStart: false,
    final,
    warnings,
  };
}
