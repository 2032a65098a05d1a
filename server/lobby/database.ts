import type { Server, StorageAPI } from 'boardgame.io';
import type { Rooms } from '../match/rooms';
import type { MatchData } from '../storage/stored';

/** What boardgame.io's lobby routes take for their storage. It shows them no game state. */
export function lobbyDatabase(rooms: Rooms): StorageAPI.Async {
  const database = {
    connect: () => rooms.resume(),
    createMatch: (id: string, { initialState, metadata }: StorageAPI.CreateMatchOpts) =>
      rooms.create(id, initialState, metadata as MatchData),
    fetch: async (id: string) => ({ metadata: await rooms.matchOf(id) }),
    setMetadata: (id: string, metadata: Server.MatchData) =>
      rooms.change(id, metadata as MatchData),
    wipe: (id: string) => rooms.remove(id),
    listMatches: (options?: StorageAPI.ListMatchesOpts) => rooms.list(options?.where),
  };
  return database as unknown as StorageAPI.Async;
}
