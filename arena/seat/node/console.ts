/** Standard output carries results, so what a bot logs must not land there. */
export function sendConsoleToStandardError(): void {
  globalThis.console = new console.Console(process.stderr);
}
