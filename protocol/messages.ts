// The invalid input that a player can send to the lobby, by error code. client/locales translates it.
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
