import { RecordMismatch, readRecord, replayRecord } from 'bgio-riichi';
import { describeWithSharedData, sharedText } from '../support/shared';

const verify = (text) => replayRecord(readRecord(text));

function expectMismatch(text, message) {
  expect(() => verify(text)).toThrow(RecordMismatch);
  expect(() => verify(text)).toThrow(message);
}

describeWithSharedData('a falsified Tenhou record is rejected', () => {
  const plus = (amount) => (_, head, number) => head + (Number(number) + amount);

  test.each([
    ['a yaku', 'a0013', /(yaku=")24,/, '$123,', 'the yaku of seat'],
    ['the han of a yaku', 'a0013', /(yaku="\d+,)(\d+)/, plus(1), 'the yaku of seat'],
    ['a yakuman', 'a0440', 'yakuman="39,42"', 'yakuman="39,40"', 'the yaku of seat'],
    ['fu', 'a0013', /(<AGARI[^>]* ten=")(\d+)/, plus(10), 'the fu of seat'],
    [
      'points',
      'a0013',
      /(<AGARI[^>]* ten="\d+,)(\d+)/,
      plus(100),
      'scores 12000 here, 12100 in the record',
    ],
    ['the limit', 'a0013', /(<AGARI[^>]* ten="\d+,\d+,)(\d+)/, plus(1), 'the limit of seat'],
    ['the winning tile', 'a0013', 'machi="16"', 'machi="15"', 'wins on m0 here, m4 in the record'],
    ['the winning hand', 'a0013', 'hai="15,16,23,', 'hai="11,16,23,', 'wins with'],
    ["a win's payments", 'a0013', /(<AGARI[^>]* sc="\d+,)(-?\d+)/, plus(1), 'the payments are'],
    ['the liable seat', 'a0440', 'paoWho="2"', 'paoWho="1"', 'the seat liable'],
    [
      'who is tenpai',
      'a0013',
      / hai0="20,22[^"]*"/,
      '',
      'the tenpai seats are 0, 1, 3 here, 1, 3 in the record',
    ],
    [
      'noten payments',
      'a0013',
      'sc="250,10,250,10,250,-30',
      'sc="250,15,250,5,250,-30',
      'the payments are',
    ],
    [
      'the kind of a draw',
      'a0023',
      'type="kan4"',
      'type="kaze4"',
      'the round ends by fourKans here',
    ],
    [
      'a late indicator',
      'a0023',
      /(<DORA[^>]*>)(<[DEFG]\d+\/>)/,
      '$2$1',
      'is turned here, but seat',
    ],
    [
      'an early indicator',
      'a0023',
      /(<[TUVW]\d+\/>)(<DORA[^>]*>)/,
      '$2$1',
      'is turned in the record',
    ],
    ['a missing indicator', 'a0023', /<DORA[^>]*>/, '', 'is turned'],
    ['a missing deposit', 'a0013', /<REACH[^>]*step="2"\/>/, '', 'pays the riichi deposit here'],
    [
      'the scores after a deposit',
      'a0013',
      'ten="250,250,250,240"',
      'ten="250,250,250,250"',
      'after the deposit',
    ],
    [
      'the next dealer',
      'a0013',
      /seed="0,1,1,([^>]*)oya="0"/,
      'seed="1,1,1,$1oya="1"',
      'the next round is E1-1 here, E2-1',
    ],
    ['a dealer out of turn', 'a0013', /(seed="0,1,1,[^>]*)oya="0"/, '$1oya="1"', 'seat 1 deals'],
    [
      'the next honba',
      'a0013',
      'seed="0,1,1,',
      'seed="0,2,1,',
      'the next round is E1-1 here, E1-2',
    ],
    [
      'the next sticks',
      'a0013',
      'seed="0,1,1,',
      'seed="0,1,0,',
      'the sticks at the deal are 1 here, 0',
    ],
    [
      'the next scores',
      'a0013',
      'ten="260,260,220,250"',
      'ten="270,250,220,250"',
      'the scores at the deal',
    ],
    ['a missing first round', 'a0013', /<INIT.*?(<INIT)/, '$1', 'the next round is E1-0 here'],
    [
      'an early end',
      'a0013',
      /(<RYUUKYOKU[^>]*)\/>.*( owari="[^"]*").*/s,
      '$1$2/>',
      'the game goes on here',
    ],
    [
      'a late end',
      'a0013',
      /(<INIT.*?(?=<INIT))(.*) owari="[^"]*" \/>/,
      '$1$2/>$1',
      'the game ends here',
    ],
    [
      'a tenpai stop in an old log',
      'a0190',
      /owari="[^"]*"/,
      (text) => text.replaceAll('.0', ''),
      'the game goes on here',
    ],
    ['no tenpai stop in a new log', 'a0454', '364,16"', '364,16.0"', 'the game ends here'],
    ['a final score', 'a0013', /(owari=")(\d+)/, plus(1), 'the final scores are'],
    ['a rounded result', 'a0013', /(owari="\d+,)(-?\d+)/, plus(1), 'the final results are'],
    ['an unrounded result', 'a0373', ',63.8,', ',63.9,', 'the final results are'],
    ["another seat's tile", 'a0013', '<D121/>', '<D122/>', 'without holding it'],
    ['a tile drawn twice', 'a0013', '<T20/>', '<T51/>', 'in the wall twice'],
    ['a skipped turn', 'a0013', '<U53/><E53/>', '', 'seat 1 draws'],
    [
      'a riichi without tenpai',
      'a0013',
      '<D121/>',
      '<REACH who="0" step="1"/><D121/>',
      'would not be tenpai',
    ],
  ])('%s', (_, game, pattern, replacement, message) => {
    const original = sharedText(`mjlog/4p/${game}.xml`);
    const falsified = original.replace(pattern, replacement);
    expect(verify(original).outcome).not.toBeNull();
    expect(falsified).not.toBe(original);
    expectMismatch(falsified, message);
  });
});

/** One round of an mjlog, from each seat's tile ids. */
function mjlog(hands, play, { honba = 0 } = {}) {
  const dealt = hands.map((ids, seat) => `hai${seat}="${ids}"`).join(' ');
  return `<mjloggm><GO type="169"/><INIT seed="0,${honba},0,0,0,106" ten="250,250,250,250" oya="0" ${dealt}/>${play}</mjloggm>`;
}

describe('endings that complete real games lack', () => {
  // m12 p123456789 and a pair of winds, three times over; seat 0 holds sou and discards m3.
  const ready = (copy) =>
    [0, 1, 9, 10, 11, 12, 13, 14, 15, 16, 17]
      .map((kind) => 4 * kind + copy)
      .concat(108 + 4 * copy, 109 + 4 * copy);
  const hands = [Array.from({ length: 13 }, (_, at) => 72 + at), ready(1), ready(2), ready(3)];
  const shown = [1, 2, 3].map((seat) => `hai${seat}="${hands[seat]}"`).join(' ');
  const tripleRon = (tile) =>
    mjlog(
      hands,
      `<T${tile}/><D${tile}/><RYUUKYOKU type="ron3" ba="0,0" sc="250,0,250,0,250,0,250,0" ${shown}/>`,
    );

  test('a triple ron', () => {
    expect(verify(tripleRon(8)).rounds[0].events.at(-1).result.reason).toBe('tripleRon');
    expectMismatch(tripleRon(12), 'the tile does not complete the hand');
  });

  // Seat 1 calls all three dragons from seat 0, and wins on s9 from seat 2.
  const pon = (kind) => ((3 * kind) << 9) | (3 << 5) | 8 | 3;
  const paoByRon = (changes) =>
    mjlog(
      [
        [124, 128, 132, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45],
        [125, 126, 129, 130, 133, 134, 0, 4, 8, 104, 72, 76, 80],
        Array.from({ length: 13 }, (_, at) => 48 + at),
        Array.from({ length: 13 }, (_, at) => 12 + at),
      ],
      `<T108/><D124/><N who="1" m="${pon(31)}"/><E72/><V109/><F109/><W112/><G112/>
       <T113/><D128/><N who="1" m="${pon(32)}"/><E76/><V116/><F116/><W117/><G117/>
       <T120/><D132/><N who="1" m="${pon(33)}"/><E80/><V105/><F105/>
       <AGARI ba="1,0" hai="0,4,8,104,105" m="${[31, 32, 33].map(pon)}" machi="105" ten="40,32000,5" yakuman="39"
         doraHai="106" who="1" fromWho="2" paoWho="0" sc="${changes.map((change) => `250,${change}`)}"/>`,
      { honba: 1 },
    );

  test('pao by ron', () => {
    expect(verify(paoByRon([-163, 323, -160, 0])).rounds).toHaveLength(1);
    expectMismatch(paoByRon([-160, 323, -163, 0]), 'the payments are');
    expectMismatch(paoByRon([0, 323, -323, 0]), 'the payments are');
  });
});
