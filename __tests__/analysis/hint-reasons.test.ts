// What a hint says must be true of its position. Each claim is checked here without the bot.
import { actionInfo, legalActions, parseAction, shanten, viewOf } from 'bgio-riichi';
import { ExpertBot, NeuralBot, playGame } from 'bgio-riichi/bots';
import { explanationKey } from '../../client/advice/classify';
import { tilesUsedBy } from '../../client/play/action-menu';
import { without } from '../../game/tiles/tile';
import { scenario } from '../support/scenario';

const GAMES = 200;
/** Whole East and South games take a few minutes: RIICHI_HINT_LENGTH=east-south. */
const length = process.env.RIICHI_HINT_LENGTH ?? 'one-round';

function factsOf({ table, hand, seat }, { action, reason }) {
  const { type, tiles } = actionInfo(action);
  const opponents = table.players.filter((_, other) => other !== seat);
  const isCall = type === 'chi' || type === 'pon';
  const gone = isCall ? tilesUsedBy(action, hand.tiles) : tiles;
  const changesHand = isCall || type === 'discard' || type === 'riichi';
  return {
    type,
    isCall,
    reason,
    tilesLeft: table.tilesLeft,
    before: Math.max(0, shanten(hand.tiles)),
    after: Math.max(0, shanten(changesHand ? without(hand.tiles, gone) : hand.tiles)),
    facesRiichi: opponents.some(({ riichi }) => riichi !== 'none'),
    // An open hand, or one that has had ten turns.
    facesThreat: opponents.some(({ melds, river }) => melds.length > 0 || river.length >= 10),
  };
}

const CLAIMS = {
  win: ({ type }) => type === 'ron' || type === 'tsumo',
  build: ({ type, before, after }) => type === 'discard' && after > 0 && after === before,
  stepBack: ({ type, before, after }) => type === 'discard' && after > before,
  tenpai: ({ type, after }) => type === 'discard' && after === 0,
  riichi: ({ type, after }) => type === 'riichi' && after === 0,
  push: ({ type, reason }) => type === 'discard' && reason.dealInChance >= 0.02,
  foldToRiichi: ({ facesRiichi }) => facesRiichi,
  fold: ({ facesRiichi, facesThreat }) => facesThreat && !facesRiichi,
  call: ({ isCall, before, after }) => isCall && after < before,
  // Swap calling may bar the one discard that would have brought the hand closer.
  callForShape: ({ isCall, before, after, reason }) =>
    isCall && Math.max(after, reason.shanten) >= before,
  lateTenpai: ({ isCall, after, tilesLeft }) => isCall && after === 0 && tilesLeft <= 24,
  pass: ({ type }) => type === 'pass',
  kan: ({ type }) => type.endsWith('Kan'),
  north: ({ type }) => type === 'north',
  abort: ({ type }) => type === 'nineTerminals',
};

describe.each(Object.entries({ ExpertBot, NeuralBot }))('%s', (_, Bot) => {
  test(`over ${GAMES} games of self-play, no option's reason contradicts its position`, async () => {
    const said = new Set();
    const untrue = [];
    class Hinted extends Bot {
      choose(view) {
        const legal = legalActions(view);
        if (legal.length === 1) return legal[0];
        const options = this.advise(view);
        for (const option of options) {
          const sentence = explanationKey(option.reason, view);
          const facts = factsOf(view, option);
          const isFigureTrue = facts.type !== 'discard' || option.reason.shanten === facts.after;
          said.add(sentence);
          if (!CLAIMS[sentence](facts) || !isFigureTrue) untrue.push({ sentence, ...facts });
        }
        return options[0].action;
      }
    }
    for (let seed = 0; seed < GAMES; seed++) {
      const seats = seed % 5 === 0 ? 3 : 4;
      const { faults } = await playGame({
        rules: { seats, length },
        seed,
        bots: Array(seats).fill(Hinted),
      });
      expect(faults).toEqual([]);
    }
    expect(untrue.slice(0, 3)).toEqual([]);
    expect(Object.keys(CLAIMS).filter((sentence) => !said.has(sentence))).toEqual([]);
  }, 3_600_000);

  test('an early hand without a yaku is told neither to fold nor to wait for the draw', () => {
    const hands = ['m19p159s19z123456', 'm12379p456s11789'];
    const round = scenario({ hands, draws: 'm8' }).play('-');
    const kinds = () => new Bot().advise(viewOf(round.state, 1)).map(({ reason }) => reason.kind);
    expect(round.legal(1).map(parseAction)).toHaveLength(2);
    expect(kinds().sort()).toEqual(['call', 'pass']);
    round.answer({ 1: 'chi m7 m9' });
    expect(kinds()).not.toContain('fold');
  });
});
