import { roundName } from '../../engine/round-name';
import type { Seat } from '../../engine/state';
import { InputError, quote } from '../../errors';
import type { Rules } from '../../rules/options';
import { resolveRules } from '../../rules/resolve';
import { redFive } from '../../tiles/tile';
import { hasField, type JsonDocument } from '../json';
import { validate } from '../validate';
import {
  RecordMismatch,
  type GameRecord,
  type RecordedEnding,
  type RecordedStep,
  type RecordedWin,
  type RoundRecord,
} from '../record';
import { MOST_STEPS, addedKanStep, drawStep, meldStep } from '../steps';
import { endingsToTry } from '../unstated-rules';
import { SILENT_TYPES, logMessage, type LogMessage } from './messages';
import { WINDS, YAKUMAN_FAN, YAKU_NAMES, drawNamed } from './vocabulary';

type Message<Type> = Extract<LogMessage, { type: Type }>;

interface OpenRound extends RoundRecord {
  readonly steps: RecordedStep[];
  ending: RecordedEnding | null;
  declaringRiichi: Seat | null;
}

function refuse(round: Pick<RoundRecord, 'start'>, message: string): never {
  throw new RecordMismatch(roundName(round.start), message);
}

function openRound(message: Message<'start_kyoku'>): OpenRound {
  const { bakaze, kyoku, oya, honba, kyotaku, scores, tehais, dora_marker } = message;
  const start = { wind: WINDS.indexOf(bakaze), dealer: oya, honba, sticks: kyotaku, scores };
  if (kyoku !== undefined && kyoku !== oya + 1) {
    refuse({ start }, `seat ${oya} deals in kyoku ${kyoku}`);
  }
  return {
    start,
    hands: tehais,
    indicator: dora_marker,
    steps: [],
    ending: null,
    declaringRiichi: null,
  };
}

function winOf(message: Message<'hora'>): RecordedWin {
  const { actor, target, pai, hora_tehais, yakus, fan } = message;
  const isYakuman = fan !== undefined && fan >= YAKUMAN_FAN;
  const lacksWinningTile = hora_tehais !== undefined && hora_tehais.length % 3 === 1;
  return {
    seat: actor,
    from: target,
    liable: message.pao ?? undefined,
    winningTile: pai,
    tiles: lacksWinningTile ? (pai === undefined ? undefined : [...hora_tehais, pai]) : hora_tehais,
    uraIndicators:
      message.ura_markers ?? message.uradora_markers ?? message.uradora_marker ?? undefined,
    yaku: yakus?.filter(([, han]) => han > 0).map(([id, han]) => ({ id, han: han % YAKUMAN_FAN })),
    yakuNames: YAKU_NAMES,
    han: isYakuman ? 0 : fan,
    fu: isYakuman ? undefined : message.fu,
    points: message.hora_points,
    deltas: message.deltas,
    scoresAfter: message.scores,
  };
}

function drawOf({ reason: name, tenpais, deltas, scores }: Message<'ryukyoku'>): RecordedEnding {
  const reason = drawNamed(name);
  if (name !== undefined && !reason) {
    throw new InputError(`a draw by ${quote(name)} is unsupported`);
  }
  return { reason, winners: [], tenpai: tenpais, deltas, scoresAfter: scores };
}

function addMeld({ steps }: OpenRound, kan: RecordedStep): void {
  // Mortal turns the indicator that an open kan owes before a following closed kan, not after.
  const isOwed = steps.at(-1)?.type === 'indicator' && steps.at(-2)?.type === 'draw';
  steps.splice(steps.length - Number(isOwed), 0, kan);
}

function addMessage(round: OpenRound, message: LogMessage): void {
  const { steps, ending } = round;
  const isFurtherWin = message.type === 'hora' && ending?.reason === 'ron';
  if (ending && !isFurtherWin) refuse(round, 'play goes on after the result');
  if (steps.length > MOST_STEPS) refuse(round, `the round has more than ${MOST_STEPS} steps`);

  switch (message.type) {
    case 'tsumo':
      steps.push(drawStep(steps, message.actor, message.pai));
      break;
    case 'reach':
      round.declaringRiichi = message.actor;
      break;
    case 'dahai': {
      const riichi = round.declaringRiichi === message.actor;
      if (!riichi && round.declaringRiichi !== null) {
        refuse(round, 'a riichi is not followed by its discard');
      }
      steps.push({
        type: 'discard',
        seat: message.actor,
        tile: message.pai,
        drawn: message.tsumogiri,
        riichi,
      });
      round.declaringRiichi = null;
      break;
    }
    case 'reach_accepted':
      steps.push({ type: 'deposit', seat: message.actor, scores: message.scores });
      break;
    case 'chi':
    case 'pon':
    case 'daiminkan': {
      const type = message.type === 'daiminkan' ? 'openKan' : message.type;
      steps.push(
        meldStep(message.actor, type, message.consumed, {
          tile: message.pai,
          from: message.target,
        }),
      );
      break;
    }
    case 'ankan':
      addMeld(round, meldStep(message.actor, 'closedKan', message.consumed));
      break;
    case 'kakan':
      steps.push(addedKanStep(steps, message.actor, message.pai));
      break;
    case 'dora':
      steps.push({ type: 'indicator', tile: message.dora_marker });
      break;
    case 'hora': {
      const reason = message.actor === message.target ? 'tsumo' : 'ron';
      round.ending = { reason, winners: [...(ending?.winners ?? []), winOf(message)] };
      break;
    }
    case 'ryukyoku':
      round.ending = drawOf(message);
  }
}

/** Other programs' logs do not state their rules, so we take Tenhou's and what the game shows. */
function rulesShownBy(rounds: readonly RoundRecord[], kyokuFirst: number | undefined): Rules {
  const tilesOf = ({ hands, steps, indicator }: RoundRecord): unknown[] => [
    indicator,
    ...hands.flat(),
    ...steps.map((step) => step.type === 'draw' && step.tile),
  ];
  const seen = rounds.map(tilesOf);
  const most = (suit: number): number =>
    seen.reduce(
      (count, tiles) => Math.max(count, tiles.filter((tile) => tile === redFive(suit)).length),
      0,
    );
  const reds = [0, 1, 2].map(most);
  const least = reds.some((count) => count > 0) ? 1 : 0;
  return resolveRules({
    length: kyokuFirst === 4 ? 'east' : 'east-south',
    redFives: reds.map((count) => Math.min(4, Math.max(least, count))),
    multipleRon: rounds.some(({ ending }) => ending?.winners.length === 3) ? 'triple' : 'double',
  });
}

export function readMjai(documents: readonly JsonDocument[]): GameRecord {
  const rounds: OpenRound[] = [];
  let head: Message<'start_game'> | undefined;
  let final: GameRecord['final'] = null;

  for (const document of documents) {
    const { value, line } = document;
    if (hasField(value, 'type') && SILENT_TYPES.includes(value.type)) continue;
    // A host abandons its game with this.
    if (hasField(value, 'type') && value.type === 'error') break;
    const message = validate(logMessage, document);
    if (final || (message.type === 'start_game' && head)) {
      throw new InputError(`line ${line}: several games in one file are unsupported`);
    }
    if (message.type === 'start_game') head = message;
    else if (message.type === 'end_game') {
      final = { scores: message.scores, results: message.results };
    } else if (message.type === 'start_kyoku') rounds.push(openRound(message));
    else if (rounds.length > 0) addMessage(rounds.at(-1)!, message);
    else throw new InputError(`line ${line}: ${message.type} comes before any start_kyoku`);
  }

  const stated = head?.bgio_riichi;
  const rules = stated?.rules ?? rulesShownBy(rounds, head?.kyoku_first);
  return {
    rules,
    otherRules: stated ? [] : endingsToTry(rules, head?.kyoku_first !== undefined),
    players: head?.names ?? [],
    seed: stated?.seed,
    rounds,
    isFromStart: false,
    final,
    warnings: [],
  };
}
