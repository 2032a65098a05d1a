// Formats that people have and that we do not read, each with what to do instead.
import { InputError } from '../game/errors';

type Signs = readonly (readonly [sign: RegExp, message: string])[];

const packedBy = (program: string): string =>
  `this is packed with ${program}, which is not read; unpack it, or pack it as zip or tar.gz`;

/* eslint-disable no-control-regex -- signatures are bytes */
const BYTE_SIGNS: Signs = [
  [
    /^SQLite format 3/,
    'this is an SQLite database, which is not read. To get the logs out of one from phoenix-logs, ' +
      `run: sqlite3 FILE "select writefile(log_id || '.mjlog', log_content) from logs"`,
  ],
  [/^BZh\d/, packedBy('bzip2')],
  [/^7z\xbc\xaf/, packedBy('7-Zip')],
  [/^Rar!/, packedBy('RAR')],
  [/^\xfd7zXZ/, packedBy('xz')],
  [/^\x28\xb5\x2f\xfd/, packedBy('zstd')],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8|%PDF)/, 'this is a picture or a PDF, not a game record'],
  [
    /^[^]{0,5}\x0a.\.lq\./,
    "this is Mahjong Soul's binary record, which is not read; save it as JSON, or convert it with tensoul",
  ],
];
/* eslint-enable no-control-regex */

const TEXT_SIGNS: Signs = [
  [/"handRecord"|"handEventRecord"/, "this is Riichi City's record, which is not read"],
  [
    /"qipai"/,
    "this is Majiang's record, which is not read; its tenhou-url-log converts it to tenhou.net/6 JSON",
  ],
  [
    /"public_?[oO]bservation"/,
    "this is mjx's record, which is not read; mjx can convert it to an mjlog",
  ],
  [/"bgio-riichi-position"/, 'this is one position, not a game record; parsePosition reads it'],
  [
    /"(?:\.lq\.)?ActionNewRound"/,
    "these are Mahjong Soul's messages to one player, which are not read; save the game's record instead",
  ],
  [
    /"game_length"[^]*"kyokus"|"engine"[^]*"review"/,
    'this review does not hold its game: it has no mjai_log',
  ],
  [
    /"(?:uuid|game_uuid)"[^]*"(?:accounts|data_url)"|GameDetailRecords/,
    'this Mahjong Soul record has no decoded actions; save it with them, or convert it with tensoul',
  ],
  [
    /https?:\/\/\S{0,200}[?&]paipu=/,
    'a Mahjong Soul address does not hold the game; save its record as JSON, or convert it with tensoul',
  ],
  [
    /^https?:|tenhou\.net\/\d\/\?log=/,
    'only addresses with "#json=" hold a game; download any other as a file',
  ],
];

/** `head` has a character for each of a file's first bytes. */
export function checkReadableBytes(head: string): void {
  const known = BYTE_SIGNS.find(([sign]) => sign.test(head));
  if (known) throw new InputError(known[1]);
}

/** For a text that no reader takes. */
export function unreadTextError(text: string): InputError {
  const head = text.slice(0, 10_000).trimStart();
  return new InputError(
    TEXT_SIGNS.find(([sign]) => sign.test(head))?.[1] ??
      'this is not a game record: expected our own JSON, an mjai log, tenhou.net/6 JSON, an mjlog, ' +
        'or the JSON of Mahjong Soul or of mahjong_server',
  );
}
