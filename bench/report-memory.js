// Preloaded into a measured command. The peak, in kilobytes, covers all its threads.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => process.stderr.write(`maxRSS ${process.resourceUsage().maxRSS}\n`));
}
