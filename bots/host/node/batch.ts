// Gathers the decisions of the games in flight for a class's `chooseBatch`.
import type { SeatView } from '../../../game/engine/view';
import { choiceIn, type Answer, type RiichiBot } from '../../riichi-bot';
import { interposed, type Actor } from '../actor';

type ChooseBatch = (
  views: SeatView[],
  bots: RiichiBot[],
) => ArrayLike<Answer> | Promise<ArrayLike<Answer>>;

interface Decision {
  readonly view: SeatView;
  readonly bot: RiichiBot;
  readonly resolve: (answer: Answer) => void;
  readonly reject: (error: unknown) => void;
}

/** An actor whose class has no `chooseBatch` stays as it is. */
export function batched(actor: Actor): Actor {
  const Bot = actor.Bot as { chooseBatch?: ChooseBatch };
  if (!Bot.chooseBatch) return actor;
  const waiting: Decision[] = [];

  async function chooseForAll(): Promise<void> {
    const batch = waiting.splice(0);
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

  return interposed(
    actor,
    (bot) => (view, onReasons) =>
      new Promise<Answer>((resolve, reject) => {
        // By the next turn of the event loop, every game that can go on has reached a decision.
        if (waiting.push({ view, bot: bot as RiichiBot, resolve, reject }) === 1) {
          setImmediate(() => void chooseForAll());
        }
      }).then((answer) => choiceIn(answer, onReasons)),
  );
}
