/** Standard output carries a command's results, so a bot's logging must not appear there. */
export function redirectConsoleToStderr(): void {
  globalThis.console = new console.Console(process.stderr);
}

/** Redirects all writes, if standard output carries a protocol. Returns the original `write`. */
export function redirectStdoutToStderr(): typeof process.stdout.write {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return write;
}
