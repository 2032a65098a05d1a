// One review of many games. It advances a game at a time, and only while the page asks it to.
import { LeakTotals, toSeatReview, type Leaks } from '../../analysis/review/leaks';
import { withStoredReview } from '../../analysis/review/own-scale';
import type { AdviceService } from '../advice/adviser';
import { toErrorInfo, type ErrorInfo } from '../locales/errors';
import type { GameSource, StudiedGame } from './sources';

export interface StudyState {
  readonly leaks: Leaks<GameSource>;
  /** The engine whose stored values are the costs, if they are not NeuralBot's places. */
  readonly reviewer?: string;
  /** The first few games that could not be reviewed. */
  readonly failures: readonly {
    readonly label: GameSource['label'];
    readonly problem: ErrorInfo;
  }[];
  readonly failed: number;
  /** The games left out because another bot graded them, whose values have another scale. */
  readonly otherScale: number;
  /** Why the study stopped early. */
  readonly problem?: ErrorInfo;
  readonly isDone: boolean;
}

const MAX_EXAMPLES = 10;
const MAX_FAILURES = 5;

export class Study {
  private readonly totals = new LeakTotals<GameSource>(MAX_EXAMPLES);
  state: StudyState = {
    leaks: this.totals.summary(),
    failures: [],
    failed: 0,
    otherScale: 0,
    isDone: false,
  };
  private step: Promise<StudyState> | null = null;

  constructor(
    private readonly games: AsyncIterator<StudiedGame>,
    private readonly adviser: AdviceService,
  ) {}

  /** Reviews the next game. While that is pending, further calls wait for the same game. */
  advance(): Promise<StudyState> {
    return (this.step ??= this.reviewNext()
      .catch((error: unknown) => ({ problem: toErrorInfo(error), isDone: true }))
      .then((changes) => {
        this.step = null;
        return (this.state = { ...this.state, ...changes });
      }));
  }

  private async reviewNext(): Promise<Partial<StudyState>> {
    const next = await this.games.next();
    if (next.done) return { isDone: true };
    const game = next.value;
    if ('problem' in game) return this.withFailure(game.label, game.problem);

    const { source, transcript, seats } = game;
    const reviews = [];
    try {
      for (const seat of seats) {
        reviews.push(
          withStoredReview(transcript, seat, await this.adviser.review(transcript, seat)),
        );
      }
    } catch (error) {
      const problem = toErrorInfo(error);
      if (problem.code === 'botNotLoaded') throw error;
      return this.withFailure(source.label, problem);
    }
    const [first] = reviews.flat();
    if (!first) return {};
    const { leaks, otherScale } = this.state;
    const { reviewer } = leaks.games > 0 ? this.state : first;
    if (reviews.flat().some((one) => one.reviewer !== reviewer)) {
      return { otherScale: otherScale + 1 };
    }
    this.totals.add(source, reviews.map(toSeatReview));
    return { leaks: this.totals.summary(), reviewer };
  }

  private withFailure(label: GameSource['label'], problem: ErrorInfo): Partial<StudyState> {
    const { failures, failed } = this.state;
    return {
      failures: [...failures, { label, problem }].slice(0, MAX_FAILURES),
      failed: failed + 1,
    };
  }
}
