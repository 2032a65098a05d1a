// Stores the records that the visitor has opened in IndexedDB, each as the file that it came in.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { createStore, del, get, set, values } from 'idb-keyval';
import type { Seat } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import type { Transcript } from '../../records/record';

/** Stored records must open in every later release: a change of shape needs a new version. */
const store = createStore('bgio-riichi.v1', 'records');

interface RecordDetails {
  /** The name of the file, without its extension. */
  readonly name?: string;
  /** The seat that was last at the bottom of the table. */
  readonly seat?: Seat;
}

interface StoredRecord extends RecordDetails {
  /** A hash, so that a record which is opened twice is stored once. */
  readonly id: string;
  /** The file, gzipped. */
  readonly packed: Uint8Array;
  /** In milliseconds since 1970. */
  readonly openedAt: number;
  // The rest is for the list, which should not have to replay every game.
  readonly rules: Rules;
  readonly players: readonly string[];
  readonly results: readonly number[] | null;
}

/** If the browser refuses storage, records are held here until the page closes. */
const unsaved = new Map<string, StoredRecord>();

export const isUnsaved = (id: string): boolean => unsaved.has(id);

async function save(record: StoredRecord): Promise<void> {
  try {
    await set(record.id, record, store);
  } catch {
    unsaved.set(record.id, record);
  }
}

/** Stores a record, and returns its ID. A file and a link to it are the same record. */
export async function storeRecord(
  packed: Uint8Array,
  transcript: Transcript,
  details: RecordDetails = {},
): Promise<string> {
  const { rules, players, outcome } = transcript;
  const { linkDataFor } = await import('./links');
  const id = bytesToHex(sha256(await linkDataFor({ packed, transcript }))).slice(0, 16);
  const earlier = await loadStoredRecord(id).catch(() => undefined);
  const { name = earlier?.name, seat = earlier?.seat } = details;
  const results = outcome?.results ?? null;
  const listed = { openedAt: Date.now(), rules, players, results };
  await save({ id, packed: earlier?.packed ?? packed, name, seat, ...listed });
  return id;
}

export async function rememberSeat(id: string, seat: Seat): Promise<void> {
  const record = await loadStoredRecord(id);
  if (record && record.seat !== seat) await save({ ...record, seat });
}

export async function loadStoredRecord(id: string): Promise<StoredRecord | undefined> {
  return unsaved.get(id) ?? get<StoredRecord>(id, store);
}

/** Lists the stored records, newest first. */
export async function listStoredRecords(): Promise<StoredRecord[]> {
  return (await values<StoredRecord>(store)).sort((a, b) => b.openedAt - a.openedAt);
}

export function deleteStoredRecord(id: string): Promise<void> {
  return del(id, store);
}
