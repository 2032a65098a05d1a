import { apply, createState, defaultAction, viewOf, waitingSeats } from 'bgio-riichi';
import { BotThread } from '../../server/bots/thread';

test('a busy thread is asked about a call before the turns that are still waiting', async () => {
  const state = createState({ seed: 1 });
  const viewAt = (step) => {
    for (;;) {
      const [seat] = waitingSeats(state);
      if (state.table.step === step) return viewOf(state, seat);
      apply(state, seat, defaultAction(viewOf(state, seat)));
    }
  };
  const [turn, call] = [viewAt('turn'), viewAt('callWindow')];
  const thread = new BotThread('Nop', 10);
  const answered = [];
  try {
    await Promise.all(
      [...Array(30).fill(turn), call].map(async (view) => {
        expect(await thread.seat({ seed: '1' }).decide(view)).toBe(defaultAction(view));
        answered.push(view);
      }),
    );
  } finally {
    await thread.close();
  }
  expect(answered.indexOf(call)).toBeLessThan(10);
});
