import type { Rules } from './options';

const tenhou: Rules = {
  seats: 4,
  length: 'east-south',
  redFives: [1, 1, 1],
  startScore: 25000,
  targetScore: 30000,
  returnScore: 30000,
  uma: [20, 10, -10, -20],
  resultRounding: 'none',
  ties: 'seat',
  bust: true,
  dealerStop: 'win-or-tenpai',
  extensionWinds: 1,
  swapCalling: false,
  riichiNeedsPoints: true,
  riichiNeedsDraw: true,
  riichiKanKeeps: 'waits',
  openKanDora: 'delayed',
  kokushiRobsClosedKan: false,
  multipleRon: 'double',
  nineTerminalsDraw: true,
  fourWindsDraw: true,
  fourRiichiDraw: true,
  fourKansDraw: true,
  nagashiMangan: true,
  openTanyao: true,
  doubleWindFu: 4,
  roundUpMangan: false,
  countedYakuman: true,
  doubleYakuman: false,
  pao: 'whole',
  suukantsuPao: false,
};

const tenhouSanma: Rules = {
  ...tenhou,
  seats: 3,
  startScore: 35000,
  targetScore: 40000,
  returnScore: 40000,
  uma: [20, 0, -20],
};

const majsoulDifferences = {
  multipleRon: 'triple',
  kokushiRobsClosedKan: true,
  doubleYakuman: true,
  pao: 'share',
} as const;

const mleague: Rules = {
  ...tenhou,
  uma: [30, 10, -10, -30],
  ties: 'shared',
  bust: false,
  dealerStop: 'never',
  extensionWinds: 0,
  riichiNeedsPoints: false,
  riichiNeedsDraw: false,
  riichiKanKeeps: 'shape',
  openKanDora: 'immediate',
  multipleRon: 'nearest',
  nineTerminalsDraw: false,
  fourWindsDraw: false,
  fourRiichiDraw: false,
  fourKansDraw: false,
  nagashiMangan: false,
  doubleWindFu: 2,
  roundUpMangan: true,
  countedYakuman: false,
  pao: 'share',
  suukantsuPao: true,
};

/** The name of a built-in rule set. */
export type PresetName = 'tenhou' | 'tenhou-sanma' | 'majsoul' | 'majsoul-sanma' | 'mleague';

export const PRESETS: Readonly<Record<PresetName, Rules>> = {
  tenhou,
  'tenhou-sanma': tenhouSanma,
  majsoul: { ...tenhou, ...majsoulDifferences, returnScore: 25000, uma: [15, 5, -5, -15] },
  'majsoul-sanma': { ...tenhouSanma, ...majsoulDifferences, returnScore: 35000, uma: [15, 0, -15] },
  mleague,
};
