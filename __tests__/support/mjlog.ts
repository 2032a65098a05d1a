// Writes our self-play as Tenhou would, so that the mjlog reader is tested without real games.
import { isRed, kindOf } from 'bgio-riichi';
import { TENHOU_YAKU } from '../../records/mjlog/codes';

const LIMITS = [null, 'mangan', 'haneman', 'baiman', 'sanbaiman', 'yakuman'];
const DRAWS = {
  nagashi: 'nm',
  nineTerminals: 'yao9',
  fourWinds: 'kaze4',
  fourRiichi: 'reach4',
  fourKans: 'kan4',
  tripleRon: 'ron3',
};
const [FIVES, NORTH] = [[4, 13, 22], 30];

const tag = (name, attributes) =>
  `<${name}${Object.entries(attributes)
    .flatMap(([key, value]) => (value === undefined ? [] : [` ${key}="${value}"`]))
    .join('')}/>`;
const forFour = (valueOf) => [0, 1, 2, 3].flatMap(valueOf);
const ascending = (ids) => ids.toSorted((a, b) => a - b);

function meldCode(type, ids, called, source) {
  const [kind, place] = [ids[0] >> 2, ids.indexOf(called)];
  if (type === 'chi') {
    const run = 7 * Math.floor(kind / 9) + (kind % 9);
    const copies = ids.reduce((bits, id, at) => bits | ((id & 3) << (3 + 2 * at)), 0);
    return ((3 * run + place) << 10) | copies | 4 | source;
  }
  if (type !== 'pon') return ((called ?? ids[0]) << 8) | source;
  const unused = 6 - ids.reduce((sum, id) => sum + (id & 3), 0);
  return ((3 * kind + place) << 9) | (unused << 5) | 8 | source;
}

function roundTags({ events: [{ start, hands, indicator }, ...events] }, owari) {
  const faces = new Map();
  const fresh = (tile) => {
    // The first copy of a five is the red one.
    let id = 4 * kindOf(tile) + Number(FIVES.includes(tile) && !isRed(tile));
    while (faces.has(id)) id++;
    faces.set(id, tile);
    return id;
  };
  const held = hands.map((tiles) => tiles.map(fresh));
  const melds = hands.map(() => []);
  const indicators = [fresh(indicator)];
  let [{ scores, sticks }, last] = [start, null];
  const giveUp = (seat, tile, isDrawn = false) => {
    const ids = held[seat].filter((id) => faces.get(id) === tile);
    const id = ids.at(isDrawn ? -1 : 0);
    held[seat] = held[seat].filter((other) => other !== id);
    return id;
  };
  const ten = () => forFour((seat) => (scores[seat] ?? 0) / 100);
  const pay = (deltas) => {
    const sc = forFour((seat) => [ten()[seat], (deltas[seat] ?? 0) / 100]);
    scores = scores.map((score, seat) => score + deltas[seat]);
    return { ba: [start.honba, sticks], sc };
  };
  const shownBy = (tiles) =>
    Object.fromEntries(
      tiles.map((some, seat) => [`hai${seat}`, some ? ascending(held[seat]) : undefined]),
    );

  function call(seat, { type, tiles, called, from, added }) {
    if (type === 'addedKan') {
      last = giveUp(seat, added);
      const at = melds[seat].findIndex(
        (m) => (m & 12) === 8 && Math.floor((m >> 9) / 3) === last >> 2,
      );
      return (melds[seat][at] ^= 0b11000);
    }
    const own = called === null ? tiles : tiles.toSpliced(tiles.indexOf(called), 1);
    const ids = ascending([
      ...own.map((tile) => giveUp(seat, tile)),
      ...(from === null ? [] : [last]),
    ]);
    melds[seat].push(
      meldCode(type, ids, from === null ? null : last, ((from ?? seat) - seat + 4) % 4),
    );
    return melds[seat].at(-1);
  }

  function resultTags({ reason, winners, shown, deltas }) {
    if (winners.length === 0) {
      return tag('RYUUKYOKU', { type: DRAWS[reason], ...pay(deltas), ...shownBy(shown), owari });
    }
    const ura = winners.find(({ hand }) => hand.riichi !== 'none')?.hand.uraIndicators.map(fresh);
    return winners.map(({ seat, from, liable, hand, score, deltas }, at) => {
      const stakes = pay(deltas);
      sticks = 0;
      const numbers = score.yaku.map(({ id }) => TENHOU_YAKU.indexOf(id));
      return tag('AGARI', {
        ba: stakes.ba,
        hai: ascending(seat === from ? held[seat] : [...held[seat], last]),
        m: melds[seat].length > 0 ? melds[seat] : undefined,
        machi: last,
        ten: [score.fu, score.points, LIMITS.indexOf(score.limit)],
        ...(score.yakuman
          ? { yakuman: numbers }
          : { yaku: score.yaku.map(({ han }, at) => [numbers[at], han]) }),
        doraHai: indicators,
        doraHaiUra: hand.riichi === 'none' ? undefined : ura,
        who: seat,
        fromWho: from,
        paoWho: liable ?? undefined,
        sc: stakes.sc,
        owari: at === winners.length - 1 ? owari : undefined,
      });
    });
  }

  function tagsOf(event) {
    const { type, seat, tile } = event;
    switch (type) {
      case 'draw':
        held[seat].push((last = fresh(tile)));
        return `<${'TUVW'[seat]}${last}/>`;
      case 'discard':
        last = giveUp(seat, tile, event.drawn);
        return `${event.riichi ? tag('REACH', { who: seat, step: 1 }) : ''}<${'DEFG'[seat]}${last}/>`;
      case 'deposit':
        [scores, sticks] = [scores.with(seat, scores[seat] - 1000), sticks + 1];
        return tag('REACH', { who: seat, ten: ten(), step: 2 });
      case 'north':
        last = giveUp(seat, NORTH);
        melds[seat].push((last << 8) | 32);
        return tag('N', { who: seat, m: melds[seat].at(-1) });
      case 'meld':
        return tag('N', { who: seat, m: call(seat, event.meld) });
      case 'indicator':
        indicators.push(fresh(tile));
        return tag('DORA', { hai: indicators.at(-1) });
      default:
        return resultTags(event.result);
    }
  }

  const seed = [4 * start.wind + start.dealer, start.honba, sticks, 1, 1, indicators[0]];
  return [
    tag('INIT', { seed, ten: ten(), oya: start.dealer, ...shownBy(hands) }),
    ...events.flatMap(tagsOf),
  ];
}

/** For a game with one red five in each suit. `go` has further attributes of the GO tag. */
export function mjlogOf({ rules, players, rounds, outcome }, go = {}) {
  const type = 0xa1 | (rules.length === 'east-south' ? 8 : 0) | (rules.seats === 3 ? 0x10 : 0);
  const names = players.map((name, seat) => [`n${seat}`, encodeURIComponent(name)]);
  const owari = forFour((seat) => [
    (outcome.scores[seat] ?? 0) / 100,
    (outcome.results[seat] ?? 0).toFixed(1),
  ]);
  const play = rounds.flatMap((round) =>
    roundTags(round, round === rounds.at(-1) ? owari : undefined),
  );
  const head = tag('GO', { type, lobby: 0, ...go }) + tag('UN', Object.fromEntries(names));
  return `<mjloggm ver="2.3">${head}<TAIKYOKU oya="0"/>${play.join('')}</mjloggm>`;
}
