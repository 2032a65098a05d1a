import { InputError } from '../game/errors';
import { LADDER_REFUSALS } from '../protocol/ladders';
import { SERVER_REFUSALS, type ServerRefusalCause } from '../protocol/lobby';

const REFUSALS = { ...SERVER_REFUSALS, ...LADDER_REFUSALS };

/** A request that the server refuses. Its message is safe to send to the client. */
export class ServerRefusal extends InputError {
  constructor(
    override readonly code: keyof typeof REFUSALS,
    message: string = REFUSALS[code][1],
    override readonly cause?: ServerRefusalCause,
  ) {
    super(message);
  }

  /** The HTTP status. */
  get status(): number {
    return REFUSALS[this.code][0];
  }
}

/**
 * Converts an error for a client. Only an InputError keeps its message: others may hold secrets.
 */
export function toServerRefusal(error: unknown): ServerRefusal {
  if (error instanceof ServerRefusal) return error;
  if (!(error instanceof InputError)) return new ServerRefusal('serverFailed');
  return new ServerRefusal('badRequest', error.message, { code: error.code, params: error.params });
}
