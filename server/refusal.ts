import { InputError } from '../game/errors';
import {
  SERVER_REFUSALS,
  type ServerRefusalCode,
  type ServerRefusalCause,
} from '../protocol/lobby';

/** A request that the server refuses. Its message is safe to send to the client. */
export class ServerRefusal extends InputError {
  constructor(
    override readonly code: ServerRefusalCode,
    message: string = SERVER_REFUSALS[code][1],
    override readonly cause?: ServerRefusalCause,
  ) {
    super(message);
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
