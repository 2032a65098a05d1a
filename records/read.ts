import { seatsOf } from '../game/engine/state';
import { InputError, quote } from '../game/errors';
import { isIntegerIn } from '../game/rules/options';
import { resolveRules, type RuleSettings } from '../game/rules/resolve';
import { setBadRoundsAside, type DraftRecord } from './bad-rounds';
import { COMPACT_FIELD, readCompact } from './compact';
import { parseLogsInPage, parseViewerUrls } from './embedded';
import { withoutStated } from './inference/open-rules';
import { hasField, parseJsonDocuments, valueAt, type JsonDocument, type JsonFile } from './json';
import { readMahjongServer } from './mahjong-server';
import { readMajiang } from './majiang';
import { isMajsoul, isMajsoulAction } from './majsoul/actions';
import { readMajsoul } from './majsoul/read';
import { recordError, recordMessage, codedWarningsOf, warningFields } from './messages';
import { readMjai } from './mjai/read';
import { readMjlog } from './mjlog/read';
import { continuesMjxGame, isMjx, readMjx } from './mjx';
import { NATIVE_FORMAT, type GameRecord } from './record';
import { readRiichi } from './riichi/read';
import { continuesTenhouGame, readTenhou } from './tenhou6/read';
import { rejectUnsupportedText } from './unsupported-formats';

/** A game that is parsed on demand, so that a malformed one does not hide the others. */
interface LazyGame {
  readonly read: () => DraftRecord;
  readonly text: () => string;
}

interface JsonFormat {
  /** Whether a file is in this format, given its first document. */
  readonly recognises: (value: unknown) => boolean;
  /** Whether a document belongs to the same game as the documents before it. */
  readonly continues: (game: readonly JsonDocument[], value: unknown) => boolean;
  readonly read: (game: readonly JsonDocument[], isTruncated: boolean) => DraftRecord;
}

const typeOf = (value: unknown): string =>
  hasField(value, 'type') && typeof value.type === 'string' ? value.type : '';

const JSON_FORMATS: readonly JsonFormat[] = [
  {
    recognises: (value) => hasField(value, 'format') && value.format === NATIVE_FORMAT,
    continues: () => false,
    read: ([document]) => readRiichi(document),
  },
  {
    recognises: (value) => hasField(value, COMPACT_FIELD),
    continues: () => false,
    read: readCompact,
  },
  {
    recognises: (value) => ['Begin', 'New'].includes(typeOf(value)),
    continues: (_, value) => typeOf(value) !== 'Begin',
    read: readMahjongServer,
  },
  {
    recognises: (value) => typeOf(value) !== '',
    continues: (game, value) =>
      typeOf(value) === 'start_game'
        ? !game.some((earlier) => typeOf(earlier.value).startsWith('start_'))
        : typeOf(value) !== 'start_kyoku' || typeOf(game.at(-1)!.value) !== 'end_game',
    read: readMjai,
  },
  {
    recognises: (value) => hasField(value, 'qijia'),
    continues: () => false,
    read: readMajiang,
  },
  { recognises: isMjx, continues: continuesMjxGame, read: readMjx },
  {
    recognises: (value) => hasField(value, 'log'),
    continues: continuesTenhouGame,
    read: readTenhou,
  },
  {
    recognises: isMajsoul,
    continues: (_, value) => isMajsoulAction(value) || !isMajsoul(value),
    read: readMajsoul,
  },
];

const formatOf = (value: unknown): JsonFormat | undefined =>
  JSON_FORMATS.find(({ recognises }) => recognises(value));

/** Flattens lists of documents, and extracts the game from a review or a tensoul-py response. */
function unwrap(document: JsonDocument): JsonDocument[] {
  const { value, line } = document;
  if (hasField(value, 'log') && hasField(value.log, 'log')) {
    return [{ ...document, value: value.log }];
  }
  const inner = hasField(value, 'mjai_log') ? value.mjai_log : value;
  const viewpoint = valueAt(value, 'player_id');
  return Array.isArray(inner)
    ? inner.flatMap((value, at) => unwrap({ value, line, item: at + 1, viewpoint }))
    : [document];
}

/** Adds the seat that a review, a URL or mjai's `start_game` names, numbered as the reader did. */
function withViewpoint(record: DraftRecord, documents: readonly JsonDocument[]): DraftRecord {
  const start = documents.find(({ value }) => typeOf(value) === 'start_game');
  const seat = documents[0].viewpoint ?? valueAt(start?.value, 'id');
  const { seats } = record.rules;
  if (!isIntegerIn(seat, 0, seats - 1)) return record;
  const renumbering = record.codedWarnings?.find(({ code }) => code === 'seatsRenumbered');
  return { ...record, viewpoint: (seat + seats - Number(renumbering?.params.seat ?? 0)) % seats };
}

function splitJsonGames(text: string, { documents, isTruncated }: JsonFile): LazyGame[] {
  const [first, ...others] = documents.flatMap(unwrap);
  const format = formatOf(first?.value);
  if (!format && isTruncated) throw recordError('truncatedFirstRound');
  if (!format) rejectUnsupportedText(text);

  const games = [{ format, documents: [first] }];
  for (const document of others) {
    const game = games.at(-1)!;
    if (game.format.continues(game.documents, document.value)) game.documents.push(document);
    else games.push({ format: formatOf(document.value) ?? game.format, documents: [document] });
  }
  const read = (game: (typeof games)[number]): DraftRecord => {
    const isCut = isTruncated && game === games.at(-1);
    const record = withViewpoint(game.format.read(game.documents, isCut), game.documents);
    if (!isCut) return record;
    if (record.rounds.length === 0) throw recordError('truncatedFirstRound');
    const warnings = [recordMessage('truncated'), ...codedWarningsOf(record)];
    return { ...record, ...warningFields(warnings) };
  };
  return games.map((game) => ({
    read: () => read(game),
    text: () => game.documents.map(({ value }) => JSON.stringify(value)).join('\n'),
  }));
}

/** Detects a text's format from its content, and splits the text into games. */
export function splitGames(whole: string, firstLine = 1): LazyGame[] {
  // A record that is copied from a chat may be inside a Markdown code fence.
  const text = whole.replace(/^```\w*/gm, '');
  const start = text.trimStart();
  if (start === '') throw recordError('emptyFile');
  // Plain text may also begin with a bracket, so the pattern looks further.
  if (/^(?:\{|\[\s*(?:[[\]{]|$)|\/[/*][^]{0,2000}\n[[{])/.test(start)) {
    return splitJsonGames(text, parseJsonDocuments(text, firstLine));
  }
  if (/#json=(?:\{|%7B)/i.test(text)) return splitJsonGames(text, parseViewerUrls(text));
  const page = start.startsWith('<') && parseLogsInPage(text, firstLine);
  if (page) return splitJsonGames(text, page);
  const isXml = /^<(?!(?:!doctype )?html)[?!a-z]/i.test(start) || /<mjloggm[\s>]/.test(start);
  // JSON that follows other text: the parser throws an error that names that text's line.
  if (!isXml && /^\{\s*"/m.test(text)) parseJsonDocuments(text, firstLine);
  if (!isXml) rejectUnsupportedText(text);

  const logs = start.split(/(?=<mjloggm[\s>])/).filter((part) => part.startsWith('<mjloggm'));
  if (logs.length === 0) logs.push(start);
  return logs.map((xml) => ({ read: () => readMjlog(xml), text: () => xml }));
}

/** Applies the user's changes of rules to a reader's record, and validates the result. */
export function finishRecord(record: DraftRecord, changes?: RuleSettings): GameRecord {
  if (changes !== undefined) {
    if (typeof changes !== 'object' || !changes) {
      throw new InputError(`changes to the rules are an object, not ${quote(changes)}`);
    }
    // A floating uma would take precedence over the user's uma.
    if (changes.uma) changes = { floatingUma: 'none', ...changes };
    const rules = resolveRules(changes.preset ? changes : { ...record.rules, ...changes });
    const openRules = withoutStated(record.openRules ?? {}, changes.preset ? rules : changes);
    record = { ...record, rules, openRules };
  }
  const players = seatsOf(record.rules).map((seat) => record.players[seat] ?? '');
  return setBadRoundsAside({ ...record, players });
}
