import stringWidth from 'string-width';

/** Pads to a width in the terminal, where Japanese characters take two columns. */
export function padEnd(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - stringWidth(text)));
}
