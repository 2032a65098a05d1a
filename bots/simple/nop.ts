export { Nop } from './baselines';
