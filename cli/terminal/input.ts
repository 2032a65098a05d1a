import { createInterface, type Interface } from 'node:readline';

let reader: Interface | undefined;
let lines: AsyncIterator<string> | undefined;

/** Prompts for a line of standard input. Returns null at the end of the input. */
export async function promptLine(text: string): Promise<string | null> {
  reader ??= createInterface({ input: process.stdin, terminal: false });
  lines ??= reader[Symbol.asyncIterator]();
  process.stdout.write(text);
  const { done, value } = (await lines.next()) as IteratorResult<string, undefined>;
  // A terminal echoes the newline that the user typed, but a pipe does not.
  if (done || !process.stdin.isTTY) process.stdout.write('\n');
  return done ? null : value.trim();
}

export function closeInput(): void {
  reader?.close();
  if (reader) process.stdin.destroy();
}
