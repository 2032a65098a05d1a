import { actionInfo, apply, createState, legalActions, viewOf, waitingSeats } from 'bgio-riichi';
import { EfficiencyBot } from 'bgio-riichi/bots';
import { fastRandom, randomBelow } from '../../game/random/fast';

export const VARIED_RULES = [
  { preset: 'tenhou', length: 'east' },
  { preset: 'tenhou-sanma', length: 'east' },
  { preset: 'majsoul', length: 'east', redFives: [2, 4, 0] },
  { preset: 'mleague', length: 'east', swapCalling: true },
];

/**
 * Plays a whole game of legal actions. Purely random play hardly ever wins or declares riichi,
 * so half the seats play for speed, and every kan is taken.
 */
export function playRandomly(rules, seed, { before = () => {}, listener = undefined } = {}) {
  const state = createState({ rules, seed });
  const random = fastRandom(String(seed));
  const pick = (items) => items[randomBelow(random, items.length)];
  const efficient = new EfficiencyBot();

  while (state.table.step !== 'over') {
    const seat = pick(waitingSeats(state));
    before(state, seat, random);
    const view = viewOf(state, seat);
    const legal = legalActions(view);
    const kan = legal.find((action) => actionInfo(action).type.endsWith('Kan'));
    const playsWell = legal.length > 1 && seat % 2 === 0;
    apply(state, seat, kan ?? (playsWell ? efficient.choose(view) : pick(legal)), listener);
  }
  return state;
}
