// Batches the pending decisions of concurrent games for a class's static `chooseBatch`.
import type { SeatView } from '../../../game/engine/view';
import { actionOfAnswer, type Answer, type RiichiBot } from '../../riichi-bot';
import { wrapDecide, type Actor } from '../actor';

type ChooseBatch = (
  views: SeatView[],
  bots: RiichiBot[],
) => ArrayLike<Answer> | Promise<ArrayLike<Answer>>;

interface PendingDecision {
  readonly view: SeatView;
  readonly bot: RiichiBot;
  readonly resolve: (answer: Answer) => void;
  readonly reject: (error: unknown) => void;
}

/** Returns the actor unchanged if its class has no `chooseBatch`. */
export function withBatching(actor: Actor): Actor {
  const Bot = actor.Bot as { chooseBatch?: ChooseBatch };
  if (!Bot.chooseBatch) return actor;
  const pending: PendingDecision[] = [];

  async function flush(): Promise<void> {
    const batch = pending.splice(0);
    try {
      const answers = await Bot.chooseBatch!(
        batch.map(({ view }) => view),
        batch.map(({ bot }) => bot),
      );
      if (answers?.length !== batch.length) {
        throw new Error(`chooseBatch must give one answer for each of its ${batch.length} views`);
      }
      batch.forEach(({ resolve }, index) => resolve(answers[index]));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }

  return wrapDecide(actor, (bot) => async (view, onReasons) => {
    const answer = await new Promise<Answer>((resolve, reject) => {
      pending.push({ view, bot: bot as RiichiBot, resolve, reject });
      // By the next turn of the event loop, every unblocked game has reached a decision.
      if (pending.length === 1) setImmediate(() => void flush());
    });
    return actionOfAnswer(answer, onReasons);
  });
}
