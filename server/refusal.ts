import { InputError } from '../game/errors';
import type { RefusalCode, ServerRefusalCause } from '../protocol/lobby';

/** The HTTP status of each refusal, and what it says unless it is given closer words. */
const REFUSALS: Readonly<Record<RefusalCode, readonly [status: number, message: string]>> = {
  badRequest: [400, 'the request is not valid'],
  serverFailed: [500, 'the server failed'],
  notSaved: [503, 'the change could not be saved; the disk may be full'],
  damaged: [500, 'the stored data is damaged'],
  tooFast: [429, 'too many requests'],
  tooManyRooms: [429, 'this address has too many unfinished matches'],
  serverFull: [503, 'the server has as many rooms as it allows'],
  tooManySpectators: [429, 'this match has too many spectators'],
  tooManyTabs: [429, 'this seat has too many connections'],
  noMatch: [404, 'there is no such match'],
  roomClosed: [404, 'the room has closed'],
  notYourSeat: [403, 'these credentials are not for that seat'],
  seatTaken: [409, 'there is no such empty seat'],
  seatHeld: [409, 'a seat is held for somebody who has yet to come'],
  notHost: [403, 'only the host of a room may do this'],
  started: [409, 'the match has started'],
  notOver: [409, 'the match is not over'],
  noRecord: [410, "this match's log was damaged, so it has no record"],
  tooLate: [409, 'that decision is over'],
  illegalMove: [400, 'the move is illegal'],
  badChat: [400, 'the chat message is not valid'],
  chatTooFast: [429, 'too many chat messages'],
};

/** Something that the server will not do, with a reason that is fit to send to whoever asked. */
export class Refusal extends InputError {
  readonly status: number;

  constructor(
    override readonly code: RefusalCode,
    message = REFUSALS[code][1],
    override readonly cause?: ServerRefusalCause,
  ) {
    super(message);
    this.status = REFUSALS[code][0];
  }
}

/** What to tell a client of an error. One that is no InputError may hold secrets, and tells nothing. */
export function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (!(error instanceof InputError)) return new Refusal('serverFailed');
  return new Refusal('badRequest', error.message, { code: error.code, params: error.params });
}
