import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { RecordMismatch } from 'bgio-riichi';
import { mjlogOf } from '../support/mjlog';
import { eventsOf, fuzz, load, played } from '../support/records';

/** One game of our own self-play, as `mjlogOf` wrote it. */
const XML = readFileSync(join(__dirname, '../fixtures/self-play.mjlog.xml'), 'utf8');

test.each([
  ['tenhou', ['addedKan', 'chi', 'closedKan', 'openKan', 'pon']],
  ['tenhou-sanma', ['addedKan', 'closedKan', 'north', 'openKan', 'pon']],
])('self-play under %s reads back the same, with every kind of call', (preset, calls) => {
  const games = [1, 2, 3, 4, 5, 6].map((seed) => played({ preset, length: 'east' }, seed));
  for (const game of games) {
    const again = load(mjlogOf(game));
    expect(eventsOf(again)).toEqual(eventsOf(game));
    expect(again).toMatchObject({ players: game.players, outcome: game.outcome, warnings: [] });
  }
  const seen = games
    .flatMap(eventsOf)
    .flat()
    .map(({ type, meld }) => meld?.type ?? type);
  expect(seen).toEqual(expect.arrayContaining(calls));
});

test.each([
  [
    'pretty-printing',
    `<?xml version="1.0"?>\r\n<!-- saved -->\r\n${XML.replaceAll('><', '>\r\n\t<').replaceAll('"', "'")}`,
  ],
  ['UTF-16', Buffer.from(`\ufeff${XML}`, 'utf16le')],
  ['gzip', gzipSync(XML)],
  ['closing tags', XML.replace(/<(D\d+)\/>/g, '<$1></$1>')],
  ['a disconnection', XML.replace(/<D\d+\/>/, '<BYE who="1"/>$&<UN n1="%42"/>')],
])('%s changes nothing', (_, file) => {
  expect(load(file)).toEqual(load(XML));
});

test('cut anywhere, it is read up to the cut', () => {
  const whole = eventsOf(load(XML)).flat();
  const firstDraw = XML.indexOf('<T', XML.indexOf('<INIT'));
  for (let length = firstDraw; length < XML.length - 400; length += 197) {
    const cut = load(XML.slice(0, length));
    expect(cut.warnings).toHaveLength(1);
    expect(eventsOf(cut).flat()).toEqual(whole.slice(0, eventsOf(cut).flat().length));
  }
});

test('fuzzed, it gives only clear errors', () => {
  expect(fuzz(XML.split('<INIT', 3).join('<INIT'))).toEqual(['InputError', 'RecordMismatch']);
});

const plus = (amount) => (_, head, number) => head + (Number(number) + amount);

test.each([
  ['a yaku', /(yaku=")\d+/, '$135', 'the yaku of seat'],
  ['the han of a yaku', /(yaku="\d+,)(\d+)/, plus(1), 'the yaku of seat'],
  ['fu', /(<AGARI[^>]* ten=")(\d+)/, plus(10), 'the fu of seat'],
  ['points', /(<AGARI[^>]* ten="\d+,)(\d+)/, plus(100), ' scores '],
  ['the limit', /(<AGARI[^>]* ten="\d+,\d+,)(\d+)/, plus(1), 'the limit of seat'],
  ['the winning tile', /(machi=")(\d+)/, plus(4), 'wins on'],
  ['the winning hand', /(<AGARI[^>]* hai=")(\d+)/, plus(4), 'wins with'],
  ["a win's payments", /(<AGARI[^>]* sc="\d+,)(-?\d+)/, plus(1), 'the payments are'],
  ['a liable seat', ' fromWho=', ' paoWho="3" fromWho=', 'the seat liable'],
  ['who is tenpai', /(<RYUUKYOKU[^>]*) hai\d="[^"]*"/, '$1', 'the tenpai seats are'],
  ['noten payments', /(<RYUUKYOKU[^>]* sc="\d+,)(-?\d+)/, plus(5), 'the payments are'],
  ['the kind of a draw', '<RYUUKYOKU', '<RYUUKYOKU type="kan4"', 'the round ends by exhaustive'],
  ['a late indicator', /(<DORA[^>]*>)(<[DEFG]\d+\/>)/, '$2$1', 'is turned here, but seat'],
  ['a missing indicator', /<DORA[^>]*>/, '', 'is turned'],
  ['a missing deposit', /<REACH[^>]*step="2"\/>/, '', 'pays the riichi deposit here'],
  ['the scores after a deposit', /(<REACH[^>]*ten=")(\d+)/, plus(10), 'after the deposit'],
  ['the next honba', /(\/>.*?<AGARI.*?<INIT seed="\d+,)(\d+)/, plus(1), 'the next round is'],
  ['the next sticks', /(<AGARI.*?<INIT seed="\d+,\d+,)(\d+)/, plus(1), 'the sticks at the deal'],
  ['the next scores', /(<AGARI.*?<INIT[^>]*ten=")(\d+)/, plus(10), 'the scores at the deal'],
  ['a missing first round', /<INIT.*?(<INIT)/, '$1', 'the next round is E1-0 here'],
  [
    'an early end',
    /(<(?:AGARI|RYUUKYOKU)[^>]*)\/>.*( owari="[^"]*").*/,
    '$1$2/>',
    'the game goes on',
  ],
  ['a late end', /(<INIT.*?(?=<INIT))(.*) owari="[^"]*"\/>/, '$1$2/>$1', 'the game ends here'],
  ['a final score', /(owari=")(\d+)/, plus(1), 'the final scores are'],
  ['a final result', /(owari="\d+,)(-?\d+)/, plus(1), 'the final results are'],
  ['a tile drawn twice', /(<T(\d+)\/>.*?<U)\d+/, '$1$2', 'in the wall twice'],
  ["another seat's tile", /(hai1="(\d+).*?<D)\d+/, '$1$2', 'without holding it'],
  ['a skipped turn', /<U(\d+)\/><E\1\/>/, '', 'seat 1 draws'],
  ['a riichi without tenpai', /<D\d+/, '<REACH who="0" step="1"/>$&', 'would not be tenpai'],
])('a record with %s falsified is rejected', (_, pattern, replacement, message) => {
  const falsified = XML.replace(pattern, replacement);
  expect(() => load(falsified)).toThrow(RecordMismatch);
  expect(() => load(falsified)).toThrow(message);
});
