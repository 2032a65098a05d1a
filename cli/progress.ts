interface ProgressBar {
  update(done: number): void;
  stop(): void;
}

const SILENT: ProgressBar = { update: () => undefined, stop: () => undefined };

/** A bar on standard error, if that is a terminal. */
export async function startProgress(total: number, unit: string): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return SILENT;
  const { SingleBar, Presets } = await import('cli-progress');
  const format = `{bar} {percentage}%  {value}/{total} ${unit}  {eta_formatted} left`;
  const bar = new SingleBar(
    { format, clearOnComplete: true, etaBuffer: 100, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0);
  return bar;
}
