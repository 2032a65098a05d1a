// Single games of a run, in words and as the commands that play them again.
import type { Plan } from '../run/plan';
import type { FaultReport, PlayedGame } from '../statistics/tally';

export function gameJson({ index, seed, seating, outcome, faults }: PlayedGame): string {
  const { scores, ranks, results } = outcome;
  return JSON.stringify({
    game: index,
    seed,
    seating,
    scores,
    ranks,
    results,
    faults: faults.length,
  });
}

function shellWord(text: string): string {
  return /^[\w./:@+=,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The arguments that play one game of a run again. */
function gameArguments(seed: string, seating: readonly number[], names: readonly string[]): string {
  const players = seating.map((actor, seat) => `-${seat} ${shellWord(names[actor])}`);
  return `-s ${shellWord(seed)} ${players.join(' ')}`;
}

export function gameLine(
  { index, seed, seating, outcome }: PlayedGame,
  names: readonly string[],
): string {
  const places = seating.map(
    (actor, seat) => `ac${actor}:${outcome.scores[seat]}(${outcome.ranks[seat]})`,
  );
  return `${index}  ${places.join(' ')}  ${gameArguments(seed, seating, names)}`;
}

/** `ruleFlags` are the run's own `--rules` and `--rule`. */
export function playCommand(
  { seed, seating }: Pick<PlayedGame, 'seed' | 'seating'>,
  names: readonly string[],
  ruleFlags: readonly string[],
): string {
  return ['riichi play', gameArguments(seed, seating, names), ...ruleFlags.map(shellWord)].join(
    ' ',
  );
}

export function faultLine(fault: FaultReport, { experiment, ruleFlags }: Plan): string {
  const names = experiment.actors;
  const place = `${names[fault.actor]} in seat ${fault.seat}, game ${fault.game}, ${fault.round}`;
  return `Fault by ${place}: ${fault.message}\n  ${playCommand(fault, names, ruleFlags)}`;
}
