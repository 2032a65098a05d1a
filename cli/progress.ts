import { printMessage } from './output';

interface ProgressBar {
  update(done: number, status?: string): void;
  stop(): void;
}

const SILENT: ProgressBar = { update: () => undefined, stop: () => undefined };

/** Prints a message to standard error, after clearing any progress bar from the line. */
export function notify(message: string): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  printMessage(message);
}

/** Shows a bar if standard error is a terminal. With no unit, `status` replaces the counts. */
export async function startProgress(total: number, unit: string | null): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return SILENT;
  const { SingleBar, Presets } = await import('cli-progress');
  const counts = `{percentage}%  {value}/{total} ${unit}  {eta_formatted} left`;
  const format = `{bar} ${unit === null ? '{status}' : counts}`;
  const bar = new SingleBar(
    { format, clearOnComplete: true, etaBuffer: 100, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0, { status: '' });
  return { update: (done, status) => bar.update(done, { status }), stop: () => bar.stop() };
}
