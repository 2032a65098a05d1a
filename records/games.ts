// Tells a text's format by its content, and splits it into games.
import { InputError } from '../game/errors';
import { percentDecoded } from './decode';
import { firstJson, hasField, splitJson, type JsonDocument, type JsonFile } from './json';
import { readMahjongServer } from './mahjong-server';
import { isMajsoul, isMajsoulAction } from './majsoul/actions';
import { readMajsoul } from './majsoul/read';
import { readMjai } from './mjai/read';
import { readMjlog } from './mjlog/read';
import { FORMAT_NAME, type GameRecord } from './record';
import { readRiichi } from './riichi/read';
import { continuesTenhouGame, readTenhou } from './tenhou6/read';
import { unreadTextError } from './unread-formats';

/** Each game is read by itself, so that a bad one does not hide the others. */
interface UnreadGame {
  readonly read: () => GameRecord;
  readonly text: () => string;
}

interface JsonFormat {
  /** By a file's first document. */
  readonly recognises: (value: unknown) => boolean;
  /** Whether a document belongs to the game of those before it. */
  readonly continues: (game: readonly JsonDocument[], value: unknown) => boolean;
  readonly read: (game: readonly JsonDocument[], isCutShort: boolean) => GameRecord;
}

const typeOf = (value: unknown): string =>
  hasField(value, 'type') && typeof value.type === 'string' ? value.type : '';

const JSON_FORMATS: readonly JsonFormat[] = [
  {
    recognises: (value) => hasField(value, 'format') && value.format === FORMAT_NAME,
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

/** Takes the documents out of lists, and the game out of a review or of tensoul-py's answer. */
function unwrapped(document: JsonDocument): JsonDocument[] {
  const { value, line } = document;
  if (hasField(value, 'log') && hasField(value.log, 'log')) {
    return [{ ...document, value: value.log }];
  }
  const inner = hasField(value, 'mjai_log') ? value.mjai_log : value;
  return Array.isArray(inner)
    ? inner.flatMap((value, at) => unwrapped({ value, line, item: at + 1 }))
    : [document];
}

/** The JSON in each address of Tenhou's viewer: encoded or not, among notes or in a web page. */
function jsonInAddresses(text: string): JsonFile {
  const files = text
    .split('#json=')
    .slice(1)
    .filter((rest) => /^(?:\{|%7B)/i.test(rest))
    .map((rest) => firstJson(percentDecoded(rest.replace(/&quot;|&#34;/g, '"'))));
  return {
    documents: files.flatMap(({ documents, isCutShort }) =>
      isCutShort && files.length > 1 ? [] : documents,
    ),
    isCutShort: files.some(({ isCutShort }) => isCutShort),
  };
}

function jsonGames(text: string, { documents, isCutShort }: JsonFile): UnreadGame[] {
  const [first, ...others] = documents.flatMap(unwrapped);
  const format = JSON_FORMATS.find(({ recognises }) => recognises(first?.value));
  if (!format && isCutShort) {
    throw new InputError('the record is cut short before its first round ends');
  }
  if (!format) throw unreadTextError(text);

  const games = [[first]];
  for (const document of others) {
    if (format.continues(games.at(-1)!, document.value)) games.at(-1)!.push(document);
    else games.push([document]);
  }
  const read = (game: readonly JsonDocument[]): GameRecord => {
    const isCut = isCutShort && game === games.at(-1);
    const record = format.read(game, isCut);
    if (!isCut) return record;
    if (record.rounds.length === 0) {
      throw new InputError('the record is cut short before its first round ends');
    }
    return { ...record, warnings: ['the record is cut short', ...record.warnings] };
  };
  return games.map((game) => ({
    read: () => read(game),
    text: () => game.map(({ value }) => JSON.stringify(value)).join('\n'),
  }));
}

export function gamesIn(whole: string, firstLine = 1): UnreadGame[] {
  // A record that is copied from a chat comes between fences.
  const text = whole.replace(/^```\w*/gm, '');
  const start = text.trimStart();
  if (start === '') throw new InputError('the file is empty');
  // Notes may begin with a bracket too.
  if (/^(?:\{|\[\s*(?:[[\]{]|$)|\/[/*][^]{0,2000}\n[[{])/.test(start)) {
    return jsonGames(text, splitJson(text, firstLine));
  }
  if (/#json=(?:\{|%7B)/i.test(text)) return jsonGames(text, jsonInAddresses(text));
  const isXml = /^<(?!(?:!doctype )?html)[?!a-z]/i.test(start) || /<mjloggm[\s>]/.test(start);
  // This throws, and names the line of the text that comes before the JSON.
  if (!isXml && /^\{\s*"/m.test(text)) splitJson(text, firstLine);
  if (!isXml) throw unreadTextError(text);

  const logs = start.split(/(?=<mjloggm[\s>])/).filter((part) => part.startsWith('<mjloggm'));
  return (logs.length > 0 ? logs : [start]).map((xml) => ({
    read: () => readMjlog(xml),
    text: () => xml,
  }));
}
