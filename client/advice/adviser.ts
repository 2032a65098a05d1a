import { createContext } from 'react';
import type { Advice } from '../../analysis/expert/advice';
import type { ReviewedDecision } from '../../analysis/review/review';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import type { Transcript } from '../../records/record';

/** A bot that provides hints and reviews. */
export interface AdviceService {
  advise(view: SeatView): Promise<Advice[]>;
  review(transcript: Transcript, seat: Seat): Promise<ReviewedDecision[]>;
}

/** Without an adviser, the table offers neither hints nor reviews. */
export const AdviserContext = createContext<AdviceService | null>(null);
