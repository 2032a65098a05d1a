import { seatsOf, type Seat } from '../game/engine/state';
import { HAND_SIZE } from '../game/engine/wall';
import { InputError, quote } from '../game/errors';
import { resolveRules, type RuleSettings } from '../game/rules/resolve';
import { checkTextOrBytes, decodePercent, decodeText } from './decode';
import { withoutStated } from './inference/open-rules';
import {
  hasField,
  parseFirstDocument,
  parseJsonDocuments,
  type JsonDocument,
  type JsonFile,
} from './json';
import { readMahjongServer } from './mahjong-server';
import { isMajsoul, isMajsoulAction } from './majsoul/actions';
import { readMajsoul } from './majsoul/read';
import { recordError, recordMessage, codedWarningsOf, warningFields } from './messages';
import { readMjai } from './mjai/read';
import { readMjlog } from './mjlog/read';
import { NATIVE_FORMAT, type GameRecord } from './record';
import { readRiichi } from './riichi/read';
import { continuesTenhouGame, readTenhou } from './tenhou6/read';
import { extractTexts } from './unpack/texts';
import { rejectUnsupportedText } from './unsupported-formats';

/** A game that is parsed on demand, so that a malformed one does not hide the others. */
interface LazyGame {
  readonly read: () => GameRecord;
  readonly text: () => string;
}

interface JsonFormat {
  /** Whether a file is in this format, given its first document. */
  readonly recognises: (value: unknown) => boolean;
  /** Whether a document belongs to the same game as the documents before it. */
  readonly continues: (game: readonly JsonDocument[], value: unknown) => boolean;
  readonly read: (game: readonly JsonDocument[], isTruncated: boolean) => GameRecord;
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
    recognises: (value) => ['Begin', 'New'].includes(typeOf(value)),
    continues: (_, value) => typeOf(value) !== 'Begin',
    read: readMahjongServer,
  },
  {
    recognises: (value) => typeOf(value) !== '',
    continues: (game, value) =>
      typeOf(value) !== 'start_game' ||
      !game.some((earlier) => typeOf(earlier.value).startsWith('start_')),
    read: readMjai,
  },
  {
    // Majiang's records have a `log` too.
    recognises: (value) => hasField(value, 'log') && !hasField(value, 'qijia'),
    continues: continuesTenhouGame,
    read: readTenhou,
  },
  {
    recognises: isMajsoul,
    continues: (_, value) => isMajsoulAction(value) || !isMajsoul(value),
    read: readMajsoul,
  },
];

/** Flattens lists of documents, and extracts the game from a review or a tensoul-py response. */
function unwrap(document: JsonDocument): JsonDocument[] {
  const { value, line } = document;
  if (hasField(value, 'log') && hasField(value.log, 'log')) {
    return [{ ...document, value: value.log }];
  }
  const inner = hasField(value, 'mjai_log') ? value.mjai_log : value;
  return Array.isArray(inner)
    ? inner.flatMap((value, at) => unwrap({ value, line, item: at + 1 }))
    : [document];
}

/** Extracts the JSON from Tenhou viewer URLs, percent-encoded or not, in text or a web page. */
function parseViewerUrls(text: string): JsonFile {
  const files = text
    .split('#json=')
    .slice(1)
    .filter((rest) => /^(?:\{|%7B)/i.test(rest))
    .map((rest) => parseFirstDocument(decodePercent(rest.replace(/&quot;|&#34;/g, '"'))));
  return {
    documents: files.flatMap(({ documents, isTruncated }) =>
      isTruncated && files.length > 1 ? [] : documents,
    ),
    isTruncated: files.some(({ isTruncated }) => isTruncated),
  };
}

function splitJsonGames(text: string, { documents, isTruncated }: JsonFile): LazyGame[] {
  const [first, ...others] = documents.flatMap(unwrap);
  const format = JSON_FORMATS.find(({ recognises }) => recognises(first?.value));
  if (!format && isTruncated) throw recordError('truncatedFirstRound');
  if (!format) rejectUnsupportedText(text);

  const games = [[first]];
  for (const document of others) {
    if (format.continues(games.at(-1)!, document.value)) games.at(-1)!.push(document);
    else games.push([document]);
  }
  const read = (game: readonly JsonDocument[]): GameRecord => {
    const isCut = isTruncated && game === games.at(-1);
    const record = format.read(game, isCut);
    if (!isCut) return record;
    if (record.rounds.length === 0) throw recordError('truncatedFirstRound');
    const warnings = [recordMessage('truncated'), ...codedWarningsOf(record)];
    return { ...record, ...warningFields(warnings) };
  };
  return games.map((game) => ({
    read: () => read(game),
    text: () => game.map(({ value }) => JSON.stringify(value)).join('\n'),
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
  const isXml = /^<(?!(?:!doctype )?html)[?!a-z]/i.test(start) || /<mjloggm[\s>]/.test(start);
  // JSON that follows other text: the parser throws an error that names that text's line.
  if (!isXml && /^\{\s*"/m.test(text)) parseJsonDocuments(text, firstLine);
  if (!isXml) rejectUnsupportedText(text);

  const logs = start.split(/(?=<mjloggm[\s>])/).filter((part) => part.startsWith('<mjloggm'));
  if (logs.length === 0) logs.push(start);
  return logs.map((xml) => ({ read: () => readMjlog(xml), text: () => xml }));
}

/** Checks what the replay assumes of every record: valid seats, and hands of the right size. */
function checkSeats({ rules: { seats }, rounds }: GameRecord): void {
  if (rounds.length === 0) throw recordError('noRounds');
  const hidesDraws = (): boolean =>
    rounds.some(({ steps }) => steps.some((step) => step.type === 'draw' && step.tile === null));
  const isAbsent = (item: object): boolean => 'seat' in item && (item.seat as Seat) >= seats;
  rounds.forEach(({ start, hands, steps, ending }, index) => {
    const fits = hands.length === seats && (start.scores?.length ?? seats) === seats;
    if (!fits || start.dealer >= seats || steps.some(isAbsent) || ending?.winners.some(isAbsent)) {
      throw recordError('wrongSeatCount', { number: index + 1, seats });
    }
    if (
      hands.some((tiles) => tiles.length !== HAND_SIZE && !(tiles.length === 0 && hidesDraws()))
    ) {
      throw recordError('wrongDealSize', { number: index + 1, size: HAND_SIZE });
    }
  });
}

/** Applies the user's changes of rules to a reader's record, and validates the result. */
export function finishRecord(record: GameRecord, changes?: RuleSettings): GameRecord {
  if (changes !== undefined) {
    if (typeof changes !== 'object' || !changes) {
      throw new InputError(`changes to the rules are an object, not ${quote(changes)}`);
    }
    const rules = resolveRules(changes.preset ? changes : { ...record.rules, ...changes });
    const openRules = withoutStated(record.openRules ?? {}, changes.preset ? rules : changes);
    record = { ...record, rules, openRules };
  }
  checkSeats(record);
  const players = seatsOf(record.rules).map((seat) => record.players[seat] ?? '');
  return { ...record, players };
}

/**
 * Reads one game in any supported format, which it detects from the content. `changes` sets rules
 * that the file omits or states wrongly.
 */
export function readRecord(file: Uint8Array | string, changes?: RuleSettings): GameRecord {
  checkTextOrBytes(file);
  const [first, second] =
    typeof file === 'string'
      ? [{ text: decodeText(file), error: undefined }]
      : extractTexts('', [file]);
  if (!first) throw recordError('emptyArchive');
  if (first.error) throw first.error;
  const games = splitGames(first.text);
  if (second?.error) throw second.error;
  if (second || games.length > 1) throw recordError('severalGames');
  return finishRecord(games[0].read(), changes);
}
