import { resolveRules } from 'bgio-riichi';
import { PRESETS } from '../../game/rules/presets';
import { parseRuleSetting } from '../../game/rules/resolve';
import { tileSet } from '../../game/rules/tile-set';

test.each(Object.keys(PRESETS))('every value of the preset %s is valid', (name) => {
  expect(resolveRules({ ...PRESETS[name] })).toEqual(resolveRules(name));
});

test('three seats start from the three-player preset', () => {
  expect(resolveRules({ seats: 3, length: 'east' })).toMatchObject({
    startScore: 35000,
    length: 'east',
  });
});

test.each([
  ['nope', 'unknown rule preset "nope"'],
  [{ preset: 'constructor' }, 'unknown rule preset'],
  [{ lenght: 'east' }, 'unknown rule "lenght"'],
  [JSON.parse('{"__proto__":1}'), 'unknown rule "__proto__"'],
  [{ length: 'west' }, 'takes one-round, east or east-south, not "west"'],
  [{ redFives: [1, 5, 1] }, 'takes 3 whole numbers from 0 to 4'],
  [{ startScore: 25050 }, 'a multiple of 100'],
  [{ bust: 'true' }, 'takes true or false'],
  [{ preset: 'mleague', seats: 3 }, '3 seats need 3 uma values'],
  [{ uma: [20, 10, 0, 0] }, 'uma must add up to 0'],
  [[], 'rules must be'],
  [null, 'rules must be'],
])('%j is refused', (input, message) => {
  expect(() => resolveRules(input)).toThrow(message);
});

test.each([
  ['length=east', { length: 'east' }],
  ['bust = false', { bust: false }],
  ['uma=+30,10,-10,-30', { uma: [30, 10, -10, -30] }],
  ['redFives=2', { redFives: [2, 2, 2] }],
  ['startScore=30,000', { startScore: 30_000 }],
  ['redFives=1,100,100', { redFives: [1, 100, 100] }],
])('the flag %s is read', (text, setting) => {
  expect(parseRuleSetting(text)).toEqual(setting);
});

test('red fives replace plain ones', () => {
  const tiles = tileSet(resolveRules({ redFives: [0, 2, 4] }));
  const copies = (tile) => tiles.filter((other) => other === tile).length;
  expect([tiles.length, ...[4, 34, 13, 35, 22, 36].map(copies)]).toEqual([136, 4, 0, 2, 2, 0, 4]);
});
