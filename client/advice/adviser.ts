import { createContext } from 'react';
import type { Advice } from '../../analysis/expert/advice';
import type { ReviewedDecision } from '../../analysis/review/review';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import type { Transcript } from '../../records/record';

/** A bot to ask for hints and reviews. */
export interface Adviser {
  advise(view: SeatView): Promise<Advice[]>;
  review(transcript: Transcript, seat: Seat): Promise<ReviewedDecision[]>;
}

/** Without one, a table offers neither. */
export const AdviserContext = createContext<Adviser | null>(null);
