// The entry point of a review thread.
import { parentPort } from 'node:worker_threads';
import { exposeToParent } from '../../arena/workers/node/expose';
import { redirectConsoleToStderr } from '../../bots/host/node/console';
import { setSupervisor } from '../../bots/host/node/watchdog';
import { runReviewJob } from './job';

const api = { runReviewJob };

export type ReviewThreadApi = typeof api;

redirectConsoleToStderr();
exposeToParent(api);
// As on the main thread, a bot that is slow over one decision gets a warning.
setSupervisor({ watchesCalls: true, report: (activity) => parentPort!.postMessage({ activity }) });
