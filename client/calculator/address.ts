// The calculator's line in its address, where `+` may be a ron's mark or a form's space.
import type { PresetName } from '../../game/rules/presets';

/** A program escapes every `+`, `,` and `/` of the line. A person types them as they are. */
const ESCAPED = /%2[BCF]/i;
/** Where a `+` marks no tile: past the hand, after a separator, or among the concealed tiles. */
const SPACES = /(?<=\/.*|[,+])\+|(?<=^[^,/]*)\+(?=\w)/g;

/** `search` is the address's query as it was written. */
export function lineIn(search: string): string {
  const written = /(?:^|&)hand=([^&]*)/.exec(search)?.[1] ?? '';
  const escaped = ESCAPED.test(written)
    ? written
    : written.replace(SPACES, '%20').replaceAll('+', '%2B');
  return new URLSearchParams(`hand=${escaped}`).get('hand')!;
}

export function searchFor(line: string, preset: PresetName): string {
  return new URLSearchParams({ hand: line, rules: preset }).toString().replaceAll('+', '%20');
}
