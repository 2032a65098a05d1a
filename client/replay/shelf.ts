// The records that the visitor has opened. They stay in IndexedDB, each as the file that it was.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { createStore, del, get, set, values } from 'idb-keyval';
import type { Rules } from '../../game/rules/options';
import type { Transcript } from '../../records/record';

/** Stored records must open in every later release: a change of shape needs a new version. */
const store = createStore('bgio-riichi.v1', 'records');

export interface KeptRecord {
  /** From the file's content, so that opening it twice keeps it once. */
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

/** Where the browser refuses storage, a record lasts as long as the page. */
const unsaved = new Map<string, KeptRecord>();

export const isUnsaved = (id: string): boolean => unsaved.has(id);

/** Gives the record's ID. */
export async function keepRecord(packed: Uint8Array, transcript: Transcript): Promise<string> {
  const { rules, players, outcome } = transcript;
  const id = bytesToHex(sha256(packed)).slice(0, 16);
  const record = {
    id,
    packed,
    openedAt: Date.now(),
    rules,
    players,
    results: outcome?.results ?? null,
  };
  try {
    await set(id, record, store);
  } catch {
    unsaved.set(id, record);
  }
  return id;
}

export async function keptRecord(id: string): Promise<KeptRecord | undefined> {
  return unsaved.get(id) ?? get<KeptRecord>(id, store);
}

/** The newest first. */
export async function keptRecords(): Promise<KeptRecord[]> {
  return (await values<KeptRecord>(store)).sort((a, b) => b.openedAt - a.openedAt);
}

export function forgetRecord(id: string): Promise<void> {
  return del(id, store);
}
