// Extracts the JSON of records from web pages and notes.
import type { Seat } from '../game/engine/state';
import { decodePercent } from './decode';
import { jsonBoundaries, parseFirstDocument, parseJsonDocuments, type JsonFile } from './json';

const MAX_QUERY_LENGTH = 100;

/** Tenhou names a seat as `tw=2`, in a viewer's URL and in the name of a saved mjlog. */
export function viewpointInUrl(text: string): Seat | undefined {
  const match = /[?&;]tw=([0-3])\b[^\s/\\]*$/.exec(text);
  return match ? Number(match[1]) : undefined;
}

/** Finds Tenhou viewer URLs, percent-encoded or not. */
export function parseViewerUrls(text: string): JsonFile {
  const parts = text.split('#json=');
  const files = parts.slice(1).flatMap((rest, at): JsonFile[] => {
    if (!/^(?:\{|%7B)/i.test(rest)) return [];
    const file = parseFirstDocument(decodePercent(rest.replace(/&quot;|&#34;/g, '"')));
    const viewpoint = viewpointInUrl(parts[at].slice(-MAX_QUERY_LENGTH));
    return [{ ...file, documents: file.documents.map((one) => ({ ...one, viewpoint })) }];
  });
  const documents = files.flatMap(({ documents, isTruncated }) =>
    isTruncated && files.length > 1 ? [] : documents,
  );
  const texts = documents.map(({ value }) => JSON.stringify(value));
  return {
    // A link often has its URL as its text too.
    documents: documents.filter((_, at) => texts[at] !== texts[at - 1]),
    isTruncated: files.some(({ isTruncated }) => isTruncated),
  };
}

/** The length of the run of objects that begins a text. They may be separated by commas. */
function lengthOfObjects(text: string): number {
  const next = /[\s,]*(?:\{|$)/y;
  for (const [end, depth] of jsonBoundaries(text)) {
    next.lastIndex = end;
    if (depth <= 0 && !next.test(text)) return end;
  }
  return text.length;
}

const DEAL = /"type":\s*"start_kyoku"/;

/**
 * Finds the mjai logs in a web page, or returns null. Mortal's log viewer has a line for each message
 * in a template literal, and the original viewer has a list.
 */
export function parseLogsInPage(page: string, firstLine: number): JsonFile | null {
  if (!DEAL.test(page)) return null;
  const files: JsonFile[] = [];
  const opening = /[`[>]\s*(?=\{\s*")/g;
  let [line, counted] = [firstLine, 0];
  while (opening.test(page)) {
    const start = opening.lastIndex;
    opening.lastIndex += lengthOfObjects(page.slice(start));
    const log = page.slice(start, opening.lastIndex);
    if (!DEAL.test(log)) continue;
    line += page.slice(counted, start).split('\n').length - 1;
    counted = start;
    files.push(parseJsonDocuments(log, line));
  }
  const documents = files.flatMap(({ documents }) => documents);
  return files.length > 0 ? { documents, isTruncated: files.at(-1)!.isTruncated } : null;
}
