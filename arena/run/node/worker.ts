// The entry point of a game thread.
import { redirectConsoleToStderr } from '../../../bots/host/node/console';
import { needsOneThread } from '../../../bots/host/node/load-actor';
import { exposeToParent } from '../../workers/node/expose';
import { BotCallTracker, type BotCall } from './call-tracker';
import { loadActors, measureLuck, runJob, type Job, type Lineup } from './job';

const api = {
  needsOneThread: async (lineup: Lineup) => (await loadActors(lineup)).some(needsOneThread),
  runJob: (job: Job, hungCalls: readonly BotCall[], cells: BotCallTracker['cells']) =>
    runJob(job, new BotCallTracker(hungCalls, cells)),
  measureLuck,
};

export type GameThreadApi = typeof api;

redirectConsoleToStderr();
exposeToParent(api);
