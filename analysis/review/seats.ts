import type { Seat } from '../../game/engine/state';
import type { Transcript } from '../../records/record';

/** The seats that have one of these names. An accented letter may be one code point or two. */
export function seatsNamed({ players }: Transcript, names: readonly string[]): Seat[] {
  const wanted = names.map((name) => name.normalize());
  return [...players.keys()].filter((seat) => wanted.includes(players[seat].normalize()));
}
