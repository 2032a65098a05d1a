import type { MoveMap, PhaseConfig } from 'boardgame.io';
import type { Step } from '../engine/state';
import type { RiichiState } from './state';

interface PhaseOutline {
  readonly stage: string;
  /** Who is put in the stage. The current player is the seat to play, or the discarder. */
  readonly seats: 'all' | 'currentPlayer' | 'others';
  readonly moves: MoveMap<RiichiState>;
}

/** A phase that lasts for as long as the engine is at that step. */
export function phase(step: Step, { stage, seats, moves }: PhaseOutline): PhaseConfig<RiichiState> {
  const seatInTurn = ({ G }: { G: RiichiState }): number => G.table.turn;
  return {
    start: step === 'deal',
    endIf: ({ G }) => G.table.step !== step,
    next: ({ G }) => G.table.step,
    turn: {
      order: { first: seatInTurn, next: seatInTurn },
      // Where several seats are asked, each answers once. A turn goes on after a closed kan.
      activePlayers: { [seats]: seats === 'currentPlayer' ? stage : { stage, maxMoves: 1 } },
      stages: { [stage]: { moves } },
    },
  };
}
