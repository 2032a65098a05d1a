// Fits the win chances of the bots' reasons to NeuralBot's self-play, and rewrites their weights.
// Run it with `npx ts-node --transpileOnly` after a change to the search. It takes a few minutes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasPlay } from '../analysis/expert/evaluation';
import { WIN_MODEL, winInputOf } from '../analysis/expert/win-chance';
import type { FeatureWeights } from '../analysis/models/linear-model';
import { DecisionContext } from '../analysis/neural/decision-context';
import { neuralAdviserWith } from '../analysis/neural/neural-adviser';
import { observeWins } from '../bench/win-chance';
import { fastRandom, randomBelow } from '../game/random/fast';
import type { PresetName } from '../game/rules/presets';
import { Reservoir, fitRegression } from '../training/fitting/regression';

const GAMES = 800;
const MAX_EXAMPLES = 600_000;
/** One decision in this many takes one of the best few options at random, as people do. */
const EXPLORATION_PERIOD = 50;
const EXPLORED_OPTIONS = 6;

async function fit(preset: PresetName): Promise<FeatureWeights> {
  const random = fastRandom(preset);
  const sample = new Reservoir(WIN_MODEL, MAX_EXAMPLES, random);
  const advisers = Array.from({ length: 4 }, () => neuralAdviserWith());
  const seeds = Array.from({ length: GAMES }, (_, game) => `train/win-chance/${game}`);
  await observeWins(preset, seeds, (view) => {
    const decision = new DecisionContext(advisers[view.seat], view);
    const options = advisers[view.seat].adviceFor(decision);
    const explores = options[0].reason.kind !== 'win' && !randomBelow(random, EXPLORATION_PERIOD);
    const choices = explores ? Math.min(EXPLORED_OPTIONS, options.length) : 1;
    const { action } = options[randomBelow(random, choices)];
    const evaluation = decision.evaluations.find((other) => other.action === action)!;
    if (!hasPlay(evaluation)) return { action };
    const input = winInputOf(decision.situation, evaluation);
    return { action, onResult: (won, dealtIn) => dealtIn || sample.add(input, Number(won)) };
  });
  return fitRegression(sample, {});
}

async function main(): Promise<void> {
  const weights = { fourPlayers: await fit('tenhou'), threePlayers: await fit('tenhou-sanma') };
  const path = join(__dirname, '..', 'analysis', 'expert', 'shipped-win-chance.json');
  writeFileSync(path, `${JSON.stringify(weights, null, 2)}\n`);
}

void main();
