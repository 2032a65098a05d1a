// The entry point of a simulation's threads.
import { runJob } from './job';
import { sendConsoleToStandardError } from './console';

sendConsoleToStandardError();

export default runJob;
