// Stores the records that the visitor has opened in IndexedDB, each as its original file.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { createStore, del, get, set, values } from 'idb-keyval';
import type { Rules } from '../../game/rules/options';
import type { Transcript } from '../../records/record';

/** Stored records must open in every later release: a change of shape needs a new version. */
const store = createStore('bgio-riichi.v1', 'records');

interface StoredRecord {
  /** A hash of the file, so that a record which is opened twice is stored once. */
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

/** Stores a record, and returns its ID. */
export async function storeRecord(packed: Uint8Array, transcript: Transcript): Promise<string> {
  const { rules, players, outcome } = transcript;
  const id = bytesToHex(sha256(packed)).slice(0, 16);
  const results = outcome?.results ?? null;
  const record = { id, packed, openedAt: Date.now(), rules, players, results };
  try {
    await set(id, record, store);
  } catch {
    unsaved.set(id, record);
  }
  return id;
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
