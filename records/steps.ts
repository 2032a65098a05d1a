// Builds steps from what the formats say, and tells the action behind each.
import {
  NINE_TERMINALS,
  PASS,
  RON,
  SET_NORTH_ASIDE,
  TSUMO,
  discardAction,
  findAction,
  riichiAction,
  type Action,
} from '../game/engine/actions';
import type { GameEvent } from '../game/engine/events';
import { tilesFromHand } from '../game/engine/melds';
import { roundName, type Seat, type TableMeld } from '../game/engine/state';
import { InputError } from '../game/errors';
import { meldKind, type MeldType } from '../game/tiles/meld';
import { kindOf, sortTiles, type Tile } from '../game/tiles/tile';
import {
  RecordMismatch,
  type RecordedEnding,
  type RecordedStep,
  type RecordedWin,
  type RoundRecord,
} from './record';

/** A draw is from the dead wall if it follows a kan or a North. */
export function drawStep(
  earlier: readonly RecordedStep[],
  seat: Seat,
  tile: Tile | null,
): RecordedStep {
  const last =
    earlier.at(-1)?.type === 'indicator'
      ? earlier.findLast(({ type }) => type !== 'indicator')
      : earlier.at(-1);
  const replacement =
    last?.type === 'north' || (last?.type === 'meld' && last.meld.tiles.length === 4);
  return { type: 'draw', seat, tile, replacement };
}

/** A chi, pon or open kan; or, with no call, a closed kan. */
export function meldStep(
  seat: Seat,
  type: MeldType,
  own: readonly Tile[],
  call?: { readonly tile: Tile; readonly from: Seat },
): RecordedStep {
  const tiles = sortTiles(call ? [...own, call.tile] : own);
  return {
    type: 'meld',
    seat,
    meld: { type, tiles, called: call?.tile ?? null, from: call?.from ?? null, added: null },
  };
}

/** The rest of the kan is taken from its pon. If there is none, the engine will refuse the step. */
export function addedKanStep(
  earlier: readonly RecordedStep[],
  seat: Seat,
  added: Tile,
): RecordedStep {
  const melds = earlier.flatMap((step) =>
    step.type === 'meld' && step.seat === seat ? [step.meld] : [],
  );
  const pon: TableMeld | undefined = melds.find(
    (meld) => meld.type === 'pon' && meldKind(meld) === kindOf(added),
  );
  const tiles = sortTiles([...(pon?.tiles ?? []), added]);
  return {
    type: 'meld',
    seat,
    meld: { type: 'addedKan', tiles, called: pon?.called ?? null, from: pon?.from ?? null, added },
  };
}

/** A call on the last discard, for a format that names only the tiles from the hand. */
export function callStep(
  earlier: readonly RecordedStep[],
  seat: Seat,
  type: MeldType,
  own: readonly Tile[],
): RecordedStep {
  const discard = earlier.findLast((step) => step.type === 'discard');
  if (!discard) throw new InputError(`a ${type} comes before any discard`);
  return meldStep(seat, type, own, { tile: discard.tile, from: discard.seat });
}

/** A round that a reader is still adding to. */
export interface OpenRound extends RoundRecord {
  readonly steps: RecordedStep[];
  ending: RecordedEnding | null;
}

export function addStep({ start, steps, ending }: OpenRound, step: RecordedStep): void {
  if (ending) throw new RecordMismatch(roundName(start), 'play goes on after the result');
  if (steps.push(step) > MAX_STEPS) {
    throw new InputError(`a round has more than ${MAX_STEPS} steps`);
  }
}

/** Formats list a double ron in any order, and the engine in turn from the discarder. */
export function endingByWins(wins: readonly RecordedWin[]): RecordedEnding {
  const turns = ({ seat, from }: RecordedWin): number => (seat - from + 4) % 4;
  const winners = wins.toSorted((a, b) => turns(a) - turns(b));
  return { reason: turns(winners[0]) === 0 ? 'tsumo' : 'ron', winners };
}

/** The action behind a step: null if it follows by itself, and undefined if none could cause it. */
export function actionOf(step: RecordedStep): Action | null | undefined {
  if (step.type === 'discard') {
    return (step.riichi ? riichiAction : discardAction)(step.tile, step.drawn);
  }
  if (step.type === 'north') return SET_NORTH_ASIDE;
  if (step.type !== 'meld') return null;
  const own = tilesFromHand(step.meld);
  return findAction(step.meld.type, own.length === 2 ? own : [own[0]]);
}

export function isCall(step: RecordedStep): boolean {
  return step.type === 'meld' && step.meld.called !== null && step.meld.added === null;
}

export function tellsAction({ type }: GameEvent): boolean {
  return type !== 'indicator' && type !== 'deposit';
}

/** The action of a turn, told by the next event that `tellsAction`. */
export function turnAction(next: GameEvent): Action {
  if (next.type !== 'result') return actionOf(next as RecordedStep)!;
  return next.result.reason === 'tsumo' ? TSUMO : NINE_TERMINALS;
}

/** The same for a seat in a call window. */
export function answerOf(seat: Seat, next: GameEvent): Action {
  if (next.type === 'meld') return isCall(next) && next.seat === seat ? actionOf(next)! : PASS;
  if (next.type !== 'result') return PASS;
  const { reason, shown } = next.result;
  return reason === 'tripleRon' || (reason === 'ron' && shown[seat]) ? RON : PASS;
}

/** No round has nearly this many, and the helpers above look back over them. */
export const MAX_STEPS = 500;
