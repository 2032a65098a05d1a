/** Standard output carries results, so what a bot logs must not land there. */
export function sendConsoleToStandardError(): void {
  globalThis.console = new console.Console(process.stderr);
}

/** The same for all that is written, where standard output carries a protocol. Gives the real one. */
export function sendOutputToStandardError(): typeof process.stdout.write {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return write;
}
