// Single games of a run, in words and as the commands that play them again.
import { faultText } from '../../../bots/host/hosted-bot';
import type { Experiment } from '../../run/plan';
import {
  LUCK_SCALE,
  type GameReference,
  type NamedFault,
  type PlayedGame,
} from '../../statistics/tally';
import { riichiCommand, shellWord } from './command-line';

/** A tuning run has no one list of actors for `seating` to point into, so its games name them. */
export function formatGameJson(game: PlayedGame, { schedule, actors }: Experiment): string {
  const { index, seed, seating, outcome, faults, luck } = game;
  const { scores, ranks, results } = outcome;
  return JSON.stringify({
    game: index,
    seed,
    seating,
    players: schedule && seating.map((actor) => actors[actor]),
    scores,
    ranks,
    results,
    faults: faults.length,
    luck: luck?.map((units) => units / LUCK_SCALE),
  });
}

/** The arguments of `riichi play` for a game. `players` are by seat. */
function gameArguments(seed: string, players: readonly string[]): string[] {
  return ['-s', seed, ...players.flatMap((player, seat) => [`-${seat}`, player])];
}

export function formatGameLine(
  { index, seed, seating, outcome }: PlayedGame,
  names: readonly string[],
): string {
  const places = seating.map(
    (actor, seat) => `ac${actor}:${outcome.scores[seat]}(${outcome.ranks[seat]})`,
  );
  const players = seating.map((actor) => names[actor]);
  const words = gameArguments(seed, players).map(shellWord);
  return `${index}  ${places.join(' ')}  ${words.join(' ')}`;
}

/** `flags` are the run's own `--rules` and `--rule`, and any others. */
export function playCommand(
  seed: string,
  players: readonly string[],
  flags: readonly string[],
): string {
  return riichiCommand('play', ...gameArguments(seed, players), ...flags);
}

/** Opens a game in the browser from one seat, with the actors numbered as the run numbers them. */
export function watchCommand(
  { seed, seating }: GameReference,
  seat: number,
  names: readonly string[],
  ruleFlags: readonly string[],
): string {
  const players = seating.map((actor) => names[actor]);
  const view = ['--actor-numbers', seating.join(), '--seat', String(seat), '-v'];
  return playCommand(seed, players, [...ruleFlags, ...view]);
}

export function formatFaultLine(fault: NamedFault, ruleFlags: readonly string[]): string {
  const { players, seat, seed, game, round } = fault;
  const place = `${players[seat]} in seat ${seat}, game ${game}, ${round}`;
  return `Fault by ${place}: ${faultText(fault)}\n  ${playCommand(seed, players, ruleFlags)}`;
}
