// What a hint or a verdict says must be true of its position. Each claim is checked here from the
// tiles, or against the figures that the page shows beside it.
import { actionInfo, legalActions, parseAction, shanten, viewOf, waits } from 'bgio-riichi';
import { ExpertBot, NeuralBot, playGame } from 'bgio-riichi/bots';
import {
  compareOptions,
  compareWithAlternative,
  distinctOptions,
  formatComparison,
  verdictOn,
} from '../../analysis/explanation/comparison';
import { purposeOf } from '../../analysis/explanation/purpose';
import { ADVANTAGES, PURPOSES } from '../../analysis/explanation/sentences';
import { tilesUsedBy } from '../../client/play/action-menu';
import { callsWithoutYaku } from '../../client/play/turn-warnings';
import { prospectsAfter } from '../../game/engine/prospects';
import { unseenCopies } from '../../game/engine/view';
import { doraFrom } from '../../game/rules/tile-set';
import { KINDS, isRed, kindOf, without } from '../../game/tiles/tile';
import { scenario } from '../support/scenario';

const GAMES = 50;

function factsOf(view, { action, reason, score }, options) {
  const { table, hand, seat } = view;
  const { type, tiles } = actionInfo(action);
  const { river, melds } = table.players[seat];
  const opponents = table.players.filter((_, other) => other !== seat);
  const isCall = type === 'chi' || type === 'pon';
  const discards = type === 'discard' || type === 'riichi';
  const used = type === 'pass' ? [] : tilesUsedBy(action, hand.tiles);
  const kept = without(hand.tiles, isCall ? [...used, reason.discard] : used);
  const keepsShape = isCall || discards || type === 'pass';
  const after = keepsShape ? shanten(kept) : reason.shanten;
  const risks = options.filter((other) => actionInfo(other.action).type === 'discard');
  return {
    ...{ view, action, type, isCall, discards, reason, score, after, kept, table },
    before: Math.max(0, shanten(hand.tiles)),
    draws: Math.floor(table.tilesLeft / table.rules.seats),
    isClosed: melds.every((meld) => meld.type === 'closedKan'),
    facesRiichi: opponents.some(({ riichi }) => riichi !== 'none'),
    // An open hand, or one that has had a few turns.
    facesThreat: opponents.some((other) => other.melds.length > 0 || other.river.length >= 6),
    isAmongSafest: risks.every((other) => reason.dealInChance < other.reason.dealInChance + 0.03),
    isMarkedNoYaku: () => callsWithoutYaku(view).includes(action),
    cannotRon: () => prospectsAfter(view, action).waits.every(({ ron }) => ron === null),
    isFuriten: () =>
      [...river.map(({ tile }) => tile), tiles[0]].some((tile) =>
        waits(kept).includes(kindOf(tile)),
      ) || prospectsAfter(view, action).furiten !== null,
    ukeire: () =>
      KINDS.filter((kind) => unseenCopies(view, kind) > 0 && shanten([...kept, kind]) < after)
        .map((kind) => unseenCopies(view, kind))
        .reduce((sum, copies) => sum + copies, 0),
    dora: () =>
      table.doraIndicators.filter((tile) => doraFrom(table.rules, tile) === kindOf(tiles[0]))
        .length + Number(isRed(tiles[0])),
  };
}

const PURPOSE_CLAIMS = {
  win: ({ type }) => type === 'ron' || type === 'tsumo',
  build: (f) => f.type === 'discard' && f.after > 0 && f.after === f.before && f.draws >= f.after,
  tooFewDraws: (f) => f.type === 'discard' && f.draws < f.after,
  stepBack: (f) => f.type === 'discard' && f.before > 0 && f.after === f.before + 1,
  breakTenpai: (f) => f.type === 'discard' && f.before === 0 && f.after > 0,
  tenpai: (f) => f.type === 'discard' && f.after === 0,
  tenpaiWithoutYaku: (f) => f.after === 0 && f.cannotRon(),
  furitenTenpai: (f) => f.after === 0 && f.isFuriten(),
  riichi: (f) => f.type === 'riichi' && f.after === 0,
  push: (f) => f.type === 'discard' && f.after === f.before && f.reason.dealInChance >= 0.02,
  foldToRiichi: (f) => f.type === 'discard' && f.facesRiichi && f.isAmongSafest,
  fold: (f) => f.type === 'discard' && f.facesThreat && !f.facesRiichi && f.isAmongSafest,
  call: (f) => f.isCall && f.after < f.before && !f.isMarkedNoYaku(),
  callForShape: (f) => f.isCall && f.after >= f.before && !f.isMarkedNoYaku(),
  callWithoutYaku: (f) => f.isMarkedNoYaku(),
  callForTenpai: (f) => f.isMarkedNoYaku() && f.after < f.before,
  lateTenpai: (f) => f.isCall && f.after === 0 && f.reason.winChance < 0.05,
  pass: ({ type }) => type === 'pass',
  kan: ({ type, table }) => type.endsWith('Kan') && table.rules.kanDora,
  kanWithoutDora: ({ type, table }) => type.endsWith('Kan') && !table.rules.kanDora,
  north: ({ type }) => type === 'north',
  abort: ({ type }) => type === 'nineTerminals',
};

const isPercent = (figure, chance) => Math.abs(figure - 100 * chance) <= 0.5;
const hasPercents = (name, x, y, { a, b }) =>
  isPercent(a, x.reason[name]) && isPercent(b, y.reason[name]);
const hasUkeire = (x, y, { a, b }) =>
  a > b && [x, y].every((f, at) => !(f.discards || f.type === 'pass') || f.ukeire() === [a, b][at]);

/** `x` is the better option, and `y` the other. */
const ADVANTAGE_CLAIMS = {
  winsNow: (x) => x.type === 'ron' || x.type === 'tsumo',
  redeals: (x, y, { b }) => x.type === 'nineTerminals' && isPercent(b, y.reason.winChance),
  safer: (x, y, said) => said.a < said.b && hasPercents('dealInChance', x, y, said),
  cheaperDealIn: (x, y) => x.reason.dealInChance > 0 && x.reason.dealInCost < y.reason.dealInCost,
  saferLater: (x, y) => x.reason.foldCost < y.reason.foldCost && x.type !== 'riichi',
  twinIsSafe: (x) => x.kept.map(kindOf).includes(kindOf(x.reason.discard)),
  yaku: (x, y) => y.isMarkedNoYaku() && !x.isMarkedNoYaku(),
  yakuForRon: (x, y) => y.after === 0 && y.cannotRon(),
  furiten: (x, y) => y.after === 0 && y.isFuriten(),
  tenpai: (x, y, { b }) => x.after === 0 && y.after === b && b > 0,
  shanten: (x, y, { a, b }) => x.after === a && y.after === b && a > 0 && a < b,
  waits: (x, y, said) => x.after === 0 && y.after === 0 && hasUkeire(x, y, said),
  ukeire: (x, y, said) => x.after > 0 && x.after === y.after && hasUkeire(x, y, said),
  likelier: (x, y, said) => said.a > said.b && hasPercents('winChance', x, y, said),
  dearer: (x, y, { a, b }) => a > b && a === x.reason.points && b === y.reason.points,
  keepsDora: (x, y) => x.discards && y.discards && x.dora() < y.dora(),
  staysClosed: (x, y) => x.type === 'pass' && x.isClosed && y.type !== 'ron',
  staysFree: (x, y) => x.type === 'discard' && y.type === 'riichi',
  drawsAgain: ({ type }) => type.endsWith('Kan') || type === 'north',
  noNewDora: (x, y) => y.type.endsWith('Kan') && x.table.rules.kanDora,
  keepsTiles: (x, y) => x.type === 'pass' && y.kept.length < x.kept.length,
  valued: (x, y) => x.score > y.score,
  equal: (x, y) => x.score - y.score < 0.001,
};

test('every sentence has a claim to check', () => {
  expect(Object.keys(PURPOSE_CLAIMS)).toEqual(Object.keys(PURPOSES));
  expect(Object.keys(ADVANTAGE_CLAIMS)).toEqual(Object.keys(ADVANTAGES));
});

test(`over ${GAMES} whole games, no sentence contradicts its position`, async () => {
  const said = new Set();
  const untrue = [];
  function check(view, options) {
    const facts = new Map(options.map((one) => [one.action, factsOf(view, one, options)]));
    for (const option of options) {
      const purpose = purposeOf(view, option);
      const own = facts.get(option.action);
      said.add(`purpose ${purpose}`);
      if (!PURPOSE_CLAIMS[purpose](own) || own.after !== option.reason.shanten) {
        untrue.push({ purpose, ...own, view: null, table: null });
      }
    }
    const others = [options[1], options[view.table.decision % options.length]];
    const comparisons = [
      compareWithAlternative(view, options),
      ...others.map(({ action }) => verdictOn(view, options, action)),
    ];
    for (const comparison of comparisons.filter(Boolean)) {
      const { better, worse, advantage } = comparison;
      said.add(`advantage ${advantage.key}`);
      if (!ADVANTAGE_CLAIMS[advantage.key](facts.get(better), facts.get(worse), advantage)) {
        untrue.push(formatComparison(comparison));
      }
    }
  }
  const checked = (Bot) =>
    class extends Bot {
      choose(view) {
        const legal = legalActions(view);
        if (legal.length === 1) return legal[0];
        const options = this.advise(view);
        check(view, options);
        return options[0].action;
      }
    };
  for (let seed = 0; seed < GAMES; seed++) {
    const seats = seed % 5 === 0 ? 3 : 4;
    const bots = [NeuralBot, ExpertBot, NeuralBot, NeuralBot].slice(0, seats).map(checked);
    const { faults } = await playGame({ rules: { seats, kanDora: seed % 7 > 0 }, seed, bots });
    expect(faults).toEqual([]);
  }
  expect(untrue.slice(0, 3)).toEqual([]);
  const sentences = [
    ...Object.keys(PURPOSES).map((key) => `purpose ${key}`),
    ...Object.keys(ADVANTAGES).map((key) => `advantage ${key}`),
  ];
  expect(sentences.filter((sentence) => !said.has(sentence))).toEqual([]);
}, 600_000);

const LAST_ROUND = { wind: 1, dealer: 3, scores: [30000, 29500, 25000, 15500] };
const optionFor = (options, text) => options.find(({ action }) => action === parseAction(text));

describe.each(Object.entries({ ExpertBot, NeuralBot }))('%s', (_, Bot) => {
  test('an early hand without a yaku is told neither to fold nor to wait for the draw', () => {
    const hands = ['m19p159s19z123456', 'm12379p456s11789'];
    const round = scenario({ hands, draws: 'm8' }).play('-');
    const kinds = () => new Bot().advise(viewOf(round.state, 1)).map(({ reason }) => reason.kind);
    expect(round.legal(1).map(parseAction)).toHaveLength(2);
    expect(kinds().sort()).toEqual(['call', 'pass']);
    round.answer({ 1: 'chi m7 m9' });
    expect(kinds()).not.toContain('fold');
  });

  test('a double riichi counts its second han, and keeps its yaku rather than declare a kan', () => {
    const round = scenario({ hands: ['m99p777888999s13'], draws: 'z6z1z2z3p9', indicators: 'z4' });
    const advise = () => new Bot().advise(viewOf(round.state, 0));
    expect(optionFor(advise(), 'riichi z6 drawn').reason.points).toBe(18000);
    round.play('riichi z6 drawn', '-', '-', '-').answer();
    const [best, kan] = advise();
    expect([best.action, kan.action]).toEqual(
      ['discard p9 drawn', 'closedKan p9'].map(parseAction),
    );
    expect(best.reason.points).toBe(18000);
  });

  test('a hand that is nearest to seven pairs also counts its wins with a pon of a value pair', () => {
    const hands = ['m19p159s19z134567', 'm899p23s334677z22'];
    const round = scenario({ hands, draws: 'z2', start: { wind: 1 } }).play('-');
    const options = new Bot().advise(viewOf(round.state, 1));
    const [pass, pon] = ['pass', 'pon z2 z2'].map((text) => optionFor(options, text).reason);
    expect(pass.winChance).toBeGreaterThan(pon.winChance / (Bot === NeuralBot ? 2 : 4));
  });

  test.each([
    ['a yakuman', 'm1112345678999', { dealer: 3 }],
    ['a win that ends the game in first place', 'm234567p345s3488', LAST_ROUND],
  ])('advice against riichi says so, and why: %s', (_, hand, start) => {
    const view = viewOf(
      scenario({ hands: [hand], draws: 'z1z2', start })
        .play('-')
        .answer().state,
      0,
    );
    expect(formatComparison(compareWithAlternative(view, new Bot().advise(view)))).toMatch(
      /^Discard z2 is better than riichi z2: (it wins|you can still fold)/,
    );
  });
});

test('a discard is listed once, whether or not it is the drawn copy', () => {
  const view = viewOf(scenario({ hands: ['m123p456789s239z3'], draws: 'z3' }).state, 0);
  const options = new ExpertBot().advise(view);
  const twins = ['discard z3', 'discard z3 drawn'].map(parseAction);
  for (const played of twins) {
    const listed = distinctOptions(options, played).map(({ action }) => action);
    expect(listed.filter((action) => twins.includes(action))).toEqual([played]);
  }
  const [first, second] = twins.map((twin) => options.find(({ action }) => action === twin));
  expect(compareOptions(view, first, second).advantage.key).toBe('equal');
});
