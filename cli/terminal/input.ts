import { createInterface, type Interface } from 'node:readline';

let reader: Interface | undefined;
let lines: AsyncIterator<string> | undefined;

/** Prompts for a line of standard input. Null at its end. */
export async function ask(prompt: string): Promise<string | null> {
  reader ??= createInterface({ input: process.stdin, terminal: false });
  lines ??= reader[Symbol.asyncIterator]();
  process.stdout.write(prompt);
  const { done, value } = (await lines.next()) as IteratorResult<string, undefined>;
  // A terminal has echoed the line; a pipe has not.
  if (done || !process.stdin.isTTY) process.stdout.write('\n');
  return done ? null : value.trim();
}

export function closeInput(): void {
  reader?.close();
  if (reader) process.stdin.destroy();
}
