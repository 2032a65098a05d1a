export { RandomDiscard } from './baselines';
