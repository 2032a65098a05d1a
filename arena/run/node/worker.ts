// The entry point of a simulation's threads.
import { InputError } from '../../../game/errors';
import { sendConsoleToStandardError } from '../../seat/node/console';
import { runJob, type Job, type JobResult } from './job';

/** An InputError travels as its message, since an error loses its class between threads. */
export type ThreadReply = JobResult | string;

sendConsoleToStandardError();

export default function answer(job: Job): Promise<ThreadReply> {
  return runJob(job).catch((error: unknown) => {
    if (error instanceof InputError) return error.message;
    throw error;
  });
}
