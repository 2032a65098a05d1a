// Answers the requests of python/bgio_riichi/records.py, through `riichi env`.
import { encodeViewGroups } from '../../bots/python/view-codec';
import type { Reply } from '../../bots/python/rows';
import { seatsOf } from '../../game/engine/state';
import { borrowView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import { decisionsOf } from '../../records/decisions';
import type { RecordFormat } from '../../records/formats';
import { fileContents, saveFile } from '../../records/node/save';
import type { Transcript } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import { walkEvents } from '../../records/walk-events';
import { writeRecord } from '../../records/write';
import { loadRuleOverrides, type RuleFlags } from '../options';
import { GameLoader, type NamedGame } from '../records';

/** Only the Python package of the same release sends these. `game` came from an earlier reply. */
export type RecordRequest =
  | ({ readonly name: 'open'; readonly paths: string[] } & RuleFlags)
  | { readonly name: 'next' | 'close'; readonly reader: number }
  | { readonly name: 'decisions'; readonly game: Transcript; readonly seat: number | null }
  | { readonly name: 'tables'; readonly game: Transcript }
  | {
      readonly name: 'write';
      readonly game: Transcript;
      readonly format: RecordFormat;
      readonly path?: string;
      readonly replace?: boolean;
    };

const readers = new Map<number, AsyncGenerator<NamedGame>>();
let nextReader = 0;

async function* readGames(paths: string[], flags: RuleFlags): AsyncGenerator<NamedGame> {
  const loader = new GameLoader(paths, { changes: await loadRuleOverrides(flags), lenient: true });
  let games = 0;
  for await (const { name, game } of loader) {
    games++;
    yield { name, game };
  }
  loader.reportCopies();
  if (games === 0) throw new InputError(`no games found in ${paths.join(', ')}`);
}

/** Python gets each seat's view and not the state, whose hidden tiles may have been sampled. */
function listDecisions(game: Transcript, wanted: number | null): Reply {
  const found = [...decisionsOf(game)].filter(({ seat }) => wanted === null || seat === wanted);
  const { header, blocks } = encodeViewGroups(found.map((one) => borrowView(one.state, one.seat)));
  const decisions = found.map(({ round, action, explanation = null, isFault = false }) => [
    round,
    action,
    explanation,
    isFault,
  ]);
  return { header: { ...header, decisions }, blocks };
}

/** For each round, the last view before its result of every seat whose hand the record shows. */
function listLastTables(game: Transcript): Reply {
  const onlySeat = onlySeatOf(game);
  const seats = onlySeat === null ? seatsOf(game.rules) : [onlySeat];
  const views = game.rounds.flatMap(({ events }) => {
    const played = events.filter(({ type }) => type !== 'result');
    return [...walkEvents(game.rules, played, seats)].at(-1)!.after;
  });
  return encodeViewGroups(views);
}

export async function answerRecordRequest(request: RecordRequest): Promise<Reply> {
  switch (request.name) {
    case 'open':
      readers.set(nextReader, readGames(request.paths, request));
      return { header: { reader: nextReader++ } };
    case 'next':
      return { header: (await readers.get(request.reader)!.next()).value ?? {} };
    case 'close':
      await readers.get(request.reader)?.return(null);
      readers.delete(request.reader);
      return { header: {} };
    case 'decisions':
      return listDecisions(request.game, request.seat);
    case 'tables':
      return listLastTables(request.game);
    case 'write': {
      const { game, format, path, replace } = request;
      const text = writeRecord(game, format);
      if (path === undefined) return { header: { text } };
      if (saveFile(path, fileContents(text, format), { replace })) return { header: {} };
      throw new InputError(`${path} exists with other contents: pass replace=True to overwrite it`);
    }
  }
}
