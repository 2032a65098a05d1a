import { seatsOf } from '../engine/state';
import { HAND_SIZE } from '../engine/wall';
import { InputError } from '../errors';
import { resolveRules, type RuleSettings } from '../rules/resolve';
import { checkFile, decodeText, percentDecoded, unpacked } from './decode';
import { withoutStated } from './inference/open-rules';
import { hasField, splitJson, type JsonDocument } from './json';
import { readMjai } from './mjai/read';
import { readMjlog } from './mjlog/read';
import { FORMAT_NAME, type GameRecord } from './record';
import { readRiichi } from './riichi/read';
import { readTenhou } from './tenhou6/read';

const UNKNOWN_FORMAT =
  'this is not a game record: expected our own JSON, an mjai log, tenhou.net/6 JSON or an mjlog';

/** The JSON in each pasted address of Tenhou's viewer, whether or not it is still encoded. */
function jsonInUrls(text: string): string {
  const addresses = text.split(/https?:\/\/\S*?#json=/).slice(1);
  if (addresses.length === 0) {
    throw new InputError('only addresses with "#json=" hold a game; download any other as a file');
  }
  return percentDecoded(addresses.map((json) => json.trim().replace(/&\w+=\w*$/, '')).join('\n'));
}

/** Every format ends in ASCII. Anything after that is a cut, perhaps within a character. */
function textOf(file: Uint8Array | string): string {
  if (typeof file === 'string') return decodeText(file);
  const bytes = unpacked(file);
  return decodeText(bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1 || undefined));
}

function readDocuments(documents: readonly JsonDocument[]): GameRecord {
  const { value, line } = documents[0];
  if (Array.isArray(value) && hasField(value[0], 'type')) {
    return readMjai(
      documents.flatMap((list) => [list.value].flat().map((value) => ({ value, line }))),
    );
  }
  if (hasField(value, 'type')) return readMjai(documents);
  if (hasField(value, 'log')) return readTenhou(documents);
  if (!hasField(value, 'format') || value.format !== FORMAT_NAME) {
    throw new InputError(UNKNOWN_FORMAT);
  }
  if (documents.length > 1) throw new InputError('several games in one file are unsupported');
  return readRiichi(documents[0]);
}

function readText(text: string): GameRecord {
  const first = text.trimStart();
  if (first === '') throw new InputError('the file is empty');
  if (first.startsWith('<')) return readMjlog(first);
  const isUrl = /^https?:/.test(first);
  if (!isUrl && !/^[[{]/.test(first)) throw new InputError(UNKNOWN_FORMAT);

  const { documents, isCutShort } = splitJson(isUrl ? jsonInUrls(first) : text);
  const hasRounds = ({ value }: JsonDocument): boolean =>
    Array.isArray(value) || ['type', 'log', 'rounds'].some((field) => hasField(value, field));
  if (isCutShort && !documents.some(hasRounds)) {
    throw new InputError('the record is cut short before its first round ends');
  }
  const record = readDocuments(documents);
  return isCutShort ? { ...record, warnings: ['the record is cut short'] } : record;
}

/** What a replay takes for granted, whatever the format. */
function checkSeats({ rules: { seats }, rounds }: GameRecord): void {
  if (rounds.length === 0) throw new InputError('the record has no rounds');
  const mayHide = rounds.some(({ steps }) =>
    steps.some((step) => step.type === 'draw' && step.tile === null),
  );
  rounds.forEach(({ start, hands, steps, ending }, index) => {
    const named = [...steps, ...(ending?.winners ?? [])].map((item) =>
      'seat' in item ? item.seat : 0,
    );
    const fits = hands.length === seats && (start.scores?.length ?? seats) === seats;
    if (!fits || [start.dealer, ...named].some((seat) => seat >= seats)) {
      throw new InputError(`round ${index + 1} is not for the ${seats} seats of its rules`);
    }
    if (hands.some((tiles) => tiles.length !== HAND_SIZE && !(tiles.length === 0 && mayHide))) {
      throw new InputError(`round ${index + 1} deals a hand that is not of ${HAND_SIZE} tiles`);
    }
  });
}

/**
 * Reads a record in any format that we know, telling which by its content.
 * `changes` are for rules that the file does not state, or states wrongly.
 */
export function readRecord(file: Uint8Array | string, changes?: RuleSettings): GameRecord {
  checkFile(file);
  let record = readText(textOf(file));
  if (changes) {
    if (typeof changes !== 'object') throw new InputError('changes to the rules are an object');
    const rules = resolveRules(changes.preset ? changes : { ...record.rules, ...changes });
    const openRules = withoutStated(record.openRules ?? {}, changes.preset ? rules : changes);
    record = { ...record, rules, openRules };
  }
  checkSeats(record);
  const players = seatsOf(record.rules).map((seat) => record.players[seat] ?? '');
  return { ...record, players };
}
