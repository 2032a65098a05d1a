// What mjai's messages say of a round. Both a log's reader and a seat at another host use this.
import { roundName, type Seat } from '../../engine/state';
import type { Tile } from '../../tiles/tile';
import {
  RecordMismatch,
  type RecordedEnding,
  type RecordedStep,
  type RecordedWin,
  type RoundRecord,
} from '../record';
import { MOST_STEPS, addedKanStep, drawStep, meldStep } from '../steps';
import type { Message, PlayMessage } from './messages';
import { WINDS, YAKUMAN_FAN, YAKU_NAMES, drawNamed } from './vocabulary';

/** A round that may yet get more messages. A hidden hand has no tiles. */
export interface OpenRound extends RoundRecord {
  readonly steps: RecordedStep[];
  ending: RecordedEnding | null;
  /** The seat that has said `reach`, and has yet to discard. */
  declaringRiichi: Seat | null;
}

export function refuse(round: Pick<RoundRecord, 'start'>, message: string): never {
  throw new RecordMismatch(roundName(round.start), message);
}

export function openRound(message: Message<'start_kyoku'>): OpenRound {
  const { bakaze, oya, honba, kyotaku, scores, tehais, dora_marker } = message;
  return {
    start: { wind: WINDS.indexOf(bakaze), dealer: oya, honba, sticks: kyotaku, scores },
    hands: tehais.map((tiles) => tiles ?? []),
    indicator: dora_marker,
    steps: [],
    ending: null,
    declaringRiichi: null,
  };
}

/** The original protocol lists the winning tile among `hora_tehais` only for a tsumo. */
function tilesOfWinner({ hora_tehais, pai }: Message<'hora'>): Tile[] | undefined {
  if (hora_tehais === undefined || hora_tehais.length % 3 !== 1) return hora_tehais;
  return pai === undefined ? undefined : [...hora_tehais, pai];
}

function winOf(message: Message<'hora'>): RecordedWin {
  const { actor, target, pai, yakus, fan } = message;
  const isYakuman = fan !== undefined && fan >= YAKUMAN_FAN;
  return {
    seat: actor,
    from: target,
    liable: message.pao ?? undefined,
    winningTile: pai,
    tiles: tilesOfWinner(message),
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

function endingOf({ ending }: OpenRound, message: Message<'hora' | 'ryukyoku'>): RecordedEnding {
  if (message.type === 'hora') {
    const reason = message.actor === message.target ? 'tsumo' : 'ron';
    return { reason, winners: [...(ending?.winners ?? []), winOf(message)] };
  }
  const { reason, tenpais: tenpai, tehais: shown, deltas, scores } = message;
  return { reason: drawNamed(reason), winners: [], tenpai, shown, deltas, scoresAfter: scores };
}

function discardOf(round: OpenRound, { actor, pai, tsumogiri }: Message<'dahai'>): RecordedStep {
  const riichi = round.declaringRiichi !== null;
  if (riichi && round.declaringRiichi !== actor) {
    refuse(round, 'a riichi is not followed by its discard');
  }
  round.declaringRiichi = null;
  return { type: 'discard', seat: actor, tile: pai, drawn: tsumogiri, riichi };
}

/** Null for a message that is no step by itself, but changes the round in another way. */
function decode(round: OpenRound, message: PlayMessage): RecordedStep | null {
  switch (message.type) {
    case 'tsumo':
      return drawStep(round.steps, message.actor, message.pai);
    case 'dahai':
      return discardOf(round, message);
    case 'reach_accepted':
      return { type: 'deposit', seat: message.actor, scores: message.scores };
    case 'chi':
    case 'pon':
    case 'daiminkan': {
      const { type, actor, target: from, pai: tile, consumed } = message;
      return meldStep(actor, type === 'daiminkan' ? 'openKan' : type, consumed, { tile, from });
    }
    case 'ankan':
      return meldStep(message.actor, 'closedKan', message.consumed);
    case 'kakan':
      return addedKanStep(round.steps, message.actor, message.pai);
    case 'dora':
      return { type: 'indicator', tile: message.dora_marker };
    case 'reach':
      round.declaringRiichi = message.actor;
      return null;
    default:
      round.ending = endingOf(round, message);
      return null;
  }
}

/** Gives the step that the message adds, if any. Throws a RecordMismatch if it is out of place. */
export function addMessage(round: OpenRound, message: PlayMessage): RecordedStep | null {
  const { steps, ending } = round;
  const isFurtherWin =
    message.type === 'hora' && ending?.reason === 'ron' && ending.winners.length < 3;
  if (ending && !isFurtherWin) refuse(round, 'play goes on after the result');
  if (steps.length > MOST_STEPS) refuse(round, `the round has more than ${MOST_STEPS} steps`);

  const step = decode(round, message);
  // Mortal turns the indicator that an open kan owes before a following closed kan, not after.
  const isIndicatorEarly =
    message.type === 'ankan' && steps.at(-1)?.type === 'indicator' && steps.at(-2)?.type === 'draw';
  if (step) steps.splice(steps.length - Number(isIndicatorEarly), 0, step);
  return step;
}
