// Compares a decision's rivals by playing each on for some turns, with the same hands and draws.
// What they meet alike cancels out, which leaves far less noise than trying one of them in a game.
import { PASS, TSUMO, type Action } from '../../game/engine/actions';
import { firstWaitingSeat, type Player, type Seat, type State } from '../../game/engine/state';
import { borrowView, legalActions, type SeatView } from '../../game/engine/view';
import { SHIPPED_CHECKPOINT } from '../evaluation/checkpoint';
import { DEFAULT_PARAMETERS } from '../evaluation/parameters';
import type { Worth } from '../evaluation/payoffs';
import { Adviser } from '../expert/adviser';
import { Decision } from '../neural/decision';
import { NeuralAdviser } from '../neural/neural-adviser';
import { rivalsAt, type Rival } from '../neural/rivals';
import type { NeuralWeights } from '../neural/weights';
import { Line } from './line';

export const PLAYOUT_TURNS = 5;

/** The other seats make most of a playout's moves, so they are ExpertBots that search less deep. */
const OPPONENT_PARAMETERS = { ...DEFAULT_PARAMETERS, deepestSearch: 1 };

/** NeuralBot's opinion of one action. */
export interface Opinion {
  readonly action: Action;
  readonly score: Worth;
  /** The same once its discard has not dealt in. */
  readonly ifPassed: Worth;
}

/** Each has a number for each of the seat's turns. After the round's end, they stay as they were. */
export interface Playout {
  /** The seat's score, less the luck of the draws so far. */
  readonly worths: Worth[];
  /** How much less its discards have cost so far than their risks promised. */
  readonly surprises: Worth[];
}

/** A river counts only where others defend against it. */
const threatOf = ({ riichi, river, melds }: Player): unknown =>
  riichi === 'none' ? melds.length : `(${river.map(({ tile }) => tile).sort()})`;

/** Equal for views that differ too little to change a choice, as most do from line to line. */
function keyOf(view: SeatView): string {
  const { seat, hand, table } = view;
  const { tilesLeft, offer, doraIndicators, players } = table;
  const shared = [tilesLeft, offer?.tile, doraIndicators.length, players.map(threatOf)];
  return [seat, hand.tiles, legalActions(view), ...shared].join(' ');
}

/** The players of one round and of all its playouts. */
export class Playouts {
  private readonly advisers: NeuralAdviser[] = [];
  private readonly choices = new Map<string, Opinion>();
  private readonly opponents: Adviser[] = [];
  private readonly replies = new Map<string, Action>();

  constructor(private readonly weights: NeuralWeights) {}

  decisionAt(view: SeatView): Decision {
    return new Decision(this.adviserOf(view.seat), view, legalActions(view));
  }

  opinionOf(decision: Decision, rival: Rival): Opinion {
    const { view, idle } = decision;
    const { appraisal, risk, cost } = rival;
    const score = appraisal.score + this.adviserOf(view.seat).correctionOf(decision, rival);
    return { action: appraisal.action, score, ifPassed: idle + (score - idle + cost) / (1 - risk) };
  }

  bestAt(decision: Decision): Opinion {
    const opinions = rivalsAt(decision).map((rival) => this.opinionOf(decision, rival));
    if (opinions.length > 0) return opinions.reduce((a, b) => (b.score > a.score ? b : a));
    const [{ action, score }] = decision.appraisals;
    return { action, score, ifPassed: score };
  }

  follow(start: Readonly<State>, decision: Decision, first: Opinion): Playout {
    const { seat } = decision.view;
    const line = new Line(start, seat);
    const { table } = line.state;
    const playout: Playout = { worths: [], surprises: [] };
    let surprise = 0;
    const note = (worth: Worth): void => {
      playout.worths.push(worth - line.luck);
      playout.surprises.push(surprise);
    };

    let own = first;
    while (playout.worths.length < PLAYOUT_TURNS) {
      surprise += own.ifPassed - own.score;
      line.play(seat, own.action);
      const view = this.playOthers(line, seat);
      if (!view) break;
      own = this.choiceAt(view);
      const hasDrawn = table.step === 'turn' && table.turnBegan === 'draw';
      if (hasDrawn && own.action !== TSUMO) note(own.score);
    }
    if (!table.result) return playout;

    const worth = decision.situation.payoffs.worthOf(table.result);
    if (table.result.winners.some((win) => win.from === seat && win.seat !== seat)) {
      surprise += worth - own.ifPassed;
    }
    while (playout.worths.length < PLAYOUT_TURNS) note(worth);
    return playout;
  }

  /** Goes on to the seat's next decision and gives its view, or null if the round ends first. */
  private playOthers(line: Line, own: Seat): SeatView | null {
    while (!line.state.table.result) {
      const view = borrowView(line.state, firstWaitingSeat(line.state));
      const legal = legalActions(view);
      const isForced = legal.length === 1;
      if (view.seat === own && !(isForced && legal[0] === PASS)) return view;
      line.play(view.seat, isForced ? legal[0] : this.replyAt(view));
    }
    return null;
  }

  private choiceAt(view: SeatView): Opinion {
    const key = keyOf(view);
    if (!this.choices.has(key)) this.choices.set(key, this.bestAt(this.decisionAt(view)));
    return this.choices.get(key)!;
  }

  private replyAt(view: SeatView): Action {
    const key = keyOf(view);
    if (!this.replies.has(key)) {
      const adviser = (this.opponents[view.seat] ??= new Adviser(
        SHIPPED_CHECKPOINT,
        OPPONENT_PARAMETERS,
      ));
      this.replies.set(key, adviser.advise(view, legalActions(view))[0].action);
    }
    return this.replies.get(key)!;
  }

  private adviserOf(seat: Seat): NeuralAdviser {
    return (this.advisers[seat] ??= new NeuralAdviser(this.weights));
  }
}
