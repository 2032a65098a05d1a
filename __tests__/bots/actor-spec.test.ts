import { parseActorSpec } from '../../bots/host/actor-spec';

test.each([
  ['Bot(size=5", label="x")', [], { size: '5"', label: 'x' }],
  [`Bot(p.js --sep '"', log="my log.txt")`, [`p.js --sep '"'`], { log: 'my log.txt' }],
  ['Bot(p.js --x "a,b" --y="c,d", timeout=5)', ['p.js --x "a,b" --y="c,d"'], { timeout: 5 }],
])('only a quote that starts a word hides a comma: %s', (text, positional, named) => {
  expect(parseActorSpec(text)).toEqual({ name: 'Bot', positional, named });
});
