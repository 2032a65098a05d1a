import type { Choice, Seating } from '../../bots/riichi-bot';
import type { GameEvent } from '../../game/engine/events';
import type { SeatView } from '../../game/engine/view';

/** A seat's events after the first `told`. */
export type Untold = (told: number) => GameEvent[];

export interface Question {
  /** Names the match and the seat. */
  readonly key: string;
  readonly seed: string;
  readonly view: SeatView;
  readonly untold: Untold;
  readonly onFault: Seating['onFault'];
}

/** A bot that the operator adds to the lobby, with an instance for each seat that it plays. */
export interface OfferedBot {
  /** Fails if the bot cannot be loaded. */
  check(): Promise<void>;
  decide(question: Question): Promise<Choice>;
  release(key: string, untold: Untold): void;
  close(): Promise<void>;
}
