// A flat Monte Carlo search that uses only the search API. Run it with `node examples/search.js`.
const riichi = require('bgio-riichi');

const { apply, clone, createRound, defaultAction, formatAction, legalActions } = riichi;
const { passIdleSeats, restore, sample, viewOf, waitingSeats, winningAction } = riichi;

const WORLDS = 100;

/** The rollout policy: each seat wins if it can, and otherwise discards the drawn tile. */
function playToResult(state) {
  for (passIdleSeats(state); !state.table.result; passIdleSeats(state)) {
    const [seat] = waitingSeats(state);
    const view = viewOf(state, seat);
    apply(state, seat, winningAction(view) ?? defaultAction(view));
  }
}

const position = createRound({
  seed: 1,
  wall: { hands: ['m234567p23499s23'], draws: 'z3', indicators: 'z1' },
});
const view = viewOf(position, 0);
const points = new Map(legalActions(view).map((action) => [action, 0]));

for (let world = 0; world < WORLDS; world++) {
  // Determinization: sample the hidden tiles, and try every action in the same sampled state.
  const state = sample(view, Math.random);
  const saved = clone(state);
  for (const [action, sum] of points) {
    apply(state, 0, action);
    playToResult(state);
    points.set(action, sum + state.table.players[0].score - view.table.players[0].score);
    restore(state, saved);
  }
}

for (const [action, sum] of [...points].sort((a, b) => b[1] - a[1]).slice(0, 3)) {
  console.log(`${formatAction(action)}: ${Math.round(sum / WORLDS)} points`);
}
