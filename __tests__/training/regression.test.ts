import { inverseLink } from '../../analysis/models/linear-model';
import { fastRandom } from '../../game/random/fast';
import { Reservoir, calibrate, fitRegression } from '../../training/fitting/regression';

const TRUTH = { base: -2, slope: 1.5 };

/** Rare events, so that a count is as good as a chance. */
function sampleOf(link, count, limit = count) {
  const random = fastRandom(link);
  const model = { link, features: { base: () => 1, slope: (x) => x, unused: () => 0 } };
  const sample = new Reservoir(model, limit, random);
  for (let index = 0; index < count; index++) {
    const x = index / count;
    const exposure = link === 'log' ? 0.5 + random() : 1;
    const mean = exposure * inverseLink(link, TRUTH.base + TRUTH.slope * x);
    sample.add(x, Number(random() < mean), exposure);
  }
  return sample;
}

test.each(['logit', 'log'])('a fit with the %s link finds the true weights', (link) => {
  const weights = fitRegression(sampleOf(link, 20_000), { unused: 0.7 });
  expect(Math.abs(weights.base - TRUTH.base)).toBeLessThan(0.1);
  expect(Math.abs(weights.slope - TRUTH.slope)).toBeLessThan(0.15);
  expect(weights.unused).toBe(0.7);
});

test('a full sample keeps early and late examples alike', () => {
  const sample = sampleOf('logit', 20_000, 2000);
  let sum = 0;
  sample.forEach((features) => (sum += features[1]));
  expect(sample.size).toBe(2000);
  expect(sum / sample.size).toBeCloseTo(0.5, 1);
});

test('calibration distinguishes true weights from false ones', () => {
  const sample = sampleOf('logit', 20_000);
  const worstGap = ({ bands }) => Math.max(...bands.map((b) => Math.abs(b.predicted - b.observed)));
  const [right, wrong] = [TRUTH, { base: -0.5, slope: -1.5 }].map((one) => calibrate(sample, one));
  expect(worstGap(right)).toBeLessThan(0.02);
  expect(right.explained).toBeGreaterThan(0.02);
  expect(worstGap(wrong)).toBeGreaterThan(0.15);
  expect(wrong.explained).toBeLessThan(0);
  expect(calibrate(sampleOf('logit', 3), TRUTH)).toBeNull();
});
