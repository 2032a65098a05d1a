// A link holds a gzipped record as base64url, in the URL's fragment, which no server sees.
import { strToU8 } from 'fflate';
import { InputError } from '../../game/errors';
import { writeCompact } from '../../records/compact';
import { UnpackBudget } from '../../records/limits';
import { codedWarningsOf, warningFields } from '../../records/messages';
import type { Transcript } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import { gunzipChunks } from '../../records/unpack/gzip';
import { clientError } from '../locales/errors';
import { openPacked, pack, readTranscript, type OpenedGame } from './records';
import type { ReplayPosition } from './timeline';

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string): Uint8Array {
  if (!/^[\w-]*=*$/.test(text)) throw clientError('linkDamaged');
  const base64 = text.replaceAll('-', '+').replaceAll('_', '/').replaceAll('=', '');
  // A link may be cut after the first character of a byte.
  const bytes = atob(base64.length % 4 === 1 ? base64.slice(0, -1) : base64);
  return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
}

function summaryOf({ rounds, outcome, warnings }: Transcript): string {
  return JSON.stringify([rounds.map(({ events }) => events), outcome, warnings.toSorted()]);
}

/**
 * The text of a link's `data`. It is the compact format, unless that would lose something that the
 * engine cannot work out, such as the results in one seat's log. Then it is the file itself.
 */
export async function linkDataFor({ packed, transcript }: OpenedGame): Promise<string> {
  if (onlySeatOf(transcript) !== null) return toBase64Url(packed);
  const compact = pack(strToU8(writeCompact(transcript)));
  const isWhole = await readTranscript(compact).then(
    (copy) => summaryOf(copy) === summaryOf(transcript),
    () => false,
  );
  return toBase64Url(isWhole ? compact : packed);
}

/** Whether the gzip data stops before its checksum. Throws if it is damaged in another way. */
async function isCutShort(packed: Uint8Array): Promise<boolean> {
  const budget = Object.assign(new UnpackBudget(), { packedBytes: packed.length });
  try {
    for await (const chunk of gunzipChunks([packed], budget)) void chunk;
    return false;
  } catch (error) {
    if (!(error instanceof InputError) || budget.isExceeded) throw error;
    if (error.code === 'archiveTruncated') return true;
    throw clientError('linkDamaged');
  }
}

/** Opens a link's game. What is left of a cut link opens only if it reaches the linked position. */
export async function openLink(
  data: string,
  { round = 0, frame = 0 }: Partial<ReplayPosition>,
): Promise<OpenedGame & { readonly isCut?: true }> {
  const packed = fromBase64Url(data);
  if (!(await isCutShort(packed))) return openPacked(packed);

  const cut = clientError('linkCut');
  const game = await openPacked(packed).catch(() => null);
  if (!game?.transcript.rounds[round]?.events[frame]) throw cut;
  const warnings = [
    { code: cut.code, params: cut.params, message: cut.message },
    ...codedWarningsOf(game.transcript).filter(({ code }) => !/^(truncated|unfinished)/.test(code)),
  ];
  return { ...game, transcript: { ...game.transcript, ...warningFields(warnings) }, isCut: true };
}
