import { discardsInOrder } from '../../client/table/discard-order';
import { scenario } from '../support/scenario';

test('two equal discards of one seat each keep their own call', () => {
  const round = scenario({
    hands: ['m33p123456789s11', 'm12p19s456z123456', 'm33p2288s23789z67'],
    draws: 'z7z5z4z3',
  });
  round.play('discard m3').answer({ 1: 'chi m1 m2' });
  round.play('discard z1', '-', '-', 'discard m3').answer({ 2: 'pon m3 m3' });
  const calls = discardsInOrder(round.table).map(({ call }) => call);
  expect(calls).toEqual(['chi', null, null, null, 'pon']);
});
