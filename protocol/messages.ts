// The lobby's errors for a player's invalid input, by code. client/locales translates them.
import { codedError, type CodeAndParams, type InputError } from '../game/errors';

const LOBBY_MESSAGES = {
  invalidNameLength: 'a name has 1 to {{max}} characters',
  controlCharacterInName: 'a name has no control characters',
  invalidPlayerKey: 'a key has 22 to 128 letters, digits, _ or -',
  botNotOffered: 'there is no bot {{name}}; the bots are {{bots}}',
} as const;

export type LobbyErrorCode = keyof typeof LOBBY_MESSAGES;

export function lobbyError(...[code, params]: CodeAndParams<typeof LOBBY_MESSAGES>): InputError {
  return codedError(LOBBY_MESSAGES, code, params);
}
