/** The formats that we write, each with the ending of its file names. */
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
