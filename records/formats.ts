// The names of record files: their extensions, their order, and which to ignore.

/** The formats that can be written, each with its file extension. */
export const FORMATS = {
  riichi: '.riichi.json',
  mjai: '.mjai.jsonl',
  mortal: '.mjai.json.gz',
  riichienv: '.riichienv.jsonl',
  tenhou: '.tenhou.json',
  'tenhou-url': '.tenhou.txt',
} as const;

/** The name of a format that `writeRecord` writes. */
export type RecordFormat = keyof typeof FORMATS;

/** Whether a file is hidden, or is metadata that an operating system creates. */
export function isSystemFile(name: string): boolean {
  return /^(?:\.(?!\.?$)|(?:thumbs\.db|desktop\.ini|__macosx)$)/i.test(name);
}

let collator: Intl.Collator | undefined;

/** Compares names in natural order, which puts 2 before 10. */
export function compareNames(a: string, b: string): number {
  return (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);
}
