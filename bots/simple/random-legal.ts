export { RandomLegal } from './baselines';
