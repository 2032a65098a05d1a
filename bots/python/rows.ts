// The binary format of everything that Python reads in bulk. Python slices it lazily, where JSON
// would have to be parsed whole. python/bgio_riichi/_protocol.py is the reader.
import { grown } from '../../game/typed-arrays';

/** An absent tile, action or seat. */
export const NONE = -1;

/** A row never has more words than this. A view has about 100, and at most 400. */
const MAX_ROW_WORDS = 1024;

/** Appends 32-bit integers to a row. */
export class RowWriter {
  words = new Int32Array(16 * MAX_ROW_WORDS);
  length = 0;

  add(word: number): void {
    this.words[this.length++] = word;
  }

  /** Writes the list's length, and then its items. */
  addList(list: readonly number[]): void {
    this.add(list.length);
    for (let index = 0; index < list.length; index++) this.add(list[index]);
  }

  reserveRow(): void {
    const needed = this.length + MAX_ROW_WORDS;
    if (needed <= this.words.length) return;
    this.words = grown(this.words, 2 * needed);
  }
}

const writer = new RowWriter();

/** Returns the offset of each row's start and of the last one's end, followed by the rows. */
export function encodeRows<Item>(
  items: readonly Item[],
  write: (item: Item, out: RowWriter) => void,
): Int32Array {
  writer.length = items.length + 1;
  for (let row = 0; row < items.length; row++) {
    writer.reserveRow();
    writer.words[row] = writer.length;
    write(items[row], writer);
  }
  writer.words[items.length] = writer.length;
  return writer.words.slice(0, writer.length);
}

export function splitRows(words: Int32Array): Int32Array[] {
  return Array.from({ length: words[0] - 1 }, (_, row) =>
    words.subarray(words[row], words[row + 1]),
  );
}

/** A message to Python: a line of JSON whose `blocks` lists the lengths of the words after it. */
export function encodeMessage(header: object, blocks: readonly Int32Array[] = []): Uint8Array[] {
  const line = JSON.stringify({ ...header, blocks: blocks.map(({ length }) => length) });
  const bytes = blocks.map((block) => new Uint8Array(block.buffer, 0, block.byteLength));
  return [new TextEncoder().encode(`${line}\n`), ...bytes];
}

/** What a request from Python returns: fields of JSON, and blocks of rows. */
export interface Reply {
  readonly header: object;
  readonly blocks?: readonly Int32Array[];
}
