// The rounds of `riichi check-bot`. Seat 0 deals, and the bot sits last.
import type { WallPlan } from '../../game/engine/create';

export interface Situation extends Pick<WallPlan, 'hands' | 'draws' | 'replacements'> {
  readonly name: string;
  /** By seat. Each plays its next action as soon as that is legal, and takes any tsumo. */
  readonly scripts?: readonly (readonly string[])[];
  /** What must have happened, in the words of `happenings`. */
  readonly shows: string;
}

export const BOT_SEAT = 3;

/** No pair and no neighbours, so the bot cannot upset a round by calling. */
export const IDLE = 'm258p258s258z2345';
/** Seat 1 ends most rounds with this hand, which waits for s3, s6 and s9. */
export const FINISHER = 's12345678m999z77';
/** A last turn for everybody, and then a winning tile for whoever holds FINISHER. */
const WIND_DOWN = 'z6666s6699';

/** These wait for m4, with all simples. */
const WAITING = ['m23p234678s234p33', 'm56p234678s777p44', 'm35m678s345s666p55'];
const WAITING_FOR_NINES = ['m123456789p9z111', 'p123456789s9z222', 's123456789m9z333'];
const NINE_TERMINALS = 'm19p19s19z123m346p4';

/** The bot looks on while the others do something. */
const SEEN: readonly Situation[] = [
  {
    name: 'A first discard',
    hands: ['', FINISHER, '', IDLE],
    draws: 'm1p1m1p1m1s9',
    shows: 'tsumo by 1',
  },
  {
    name: "Others' pon and chi with red fives",
    hands: ['', FINISHER, 'p55m06z11', IDLE],
    draws: `p0m1p1m4${WIND_DOWN}`,
    scripts: [[], [], ['pon p5 p5', 'discard z1', 'chi m0 m6', 'discard z1']],
    shows: 'chi by 2',
  },
  {
    name: "Another's closed kan",
    hands: ['m1111', FINISHER, '', IDLE],
    draws: `p1${WIND_DOWN}`,
    replacements: 'p1',
    scripts: [['closedKan m1']],
    shows: 'closedKan by 0',
  },
  {
    name: "Another's open kan",
    hands: ['', FINISHER, 'm111', IDLE],
    draws: `m1${WIND_DOWN}`,
    replacements: 'z1',
    scripts: [[], [], ['openKan m1']],
    shows: 'openKan by 2',
  },
  {
    name: "Another's added kan",
    hands: ['', FINISHER, 'p11z1', IDLE],
    draws: `p1m111p1${WIND_DOWN}`,
    replacements: 'z1',
    scripts: [[], [], ['pon p1 p1', 'discard z1', 'addedKan p1']],
    shows: 'addedKan by 2',
  },
  {
    name: 'Two kans in one turn',
    hands: ['', FINISHER, 'm111p1111', IDLE],
    draws: `m1${WIND_DOWN}`,
    replacements: 'z11',
    scripts: [[], [], ['openKan m1', 'closedKan p1']],
    shows: 'closedKan by 2',
  },
  {
    name: 'A robbed kan',
    hands: ['p23m234678s234z77', FINISHER, 'p11z1', IDLE],
    draws: 'm1p1m111p1',
    scripts: [['ron'], [], ['pon p1 p1', 'discard z1', 'addedKan p1']],
    shows: 'ron by 0',
  },
  {
    name: "Another's riichi",
    hands: ['', FINISHER, '', IDLE],
    draws: `m1p1${WIND_DOWN}`,
    scripts: [[], ['riichi p1 drawn']],
    shows: 'riichi by 1',
  },
  {
    name: 'A double ron',
    hands: [WAITING[0], FINISHER, WAITING[1], IDLE],
    draws: 'z1666z1m4',
    scripts: [['ron'], [], ['ron']],
    shows: 'ron by 0 and 2',
  },
  {
    name: "Another's nine terminals",
    hands: [NINE_TERMINALS, '', '', IDLE],
    draws: 'z6',
    scripts: [['nineTerminals']],
    shows: 'nineTerminals',
  },
  {
    name: 'Four kans',
    hands: ['m1111p1111', '', 's1111z1111', IDLE],
    draws: 'z666',
    replacements: 'z7777',
    scripts: [['closedKan m1', 'closedKan p1'], [], ['closedKan s1', 'closedKan z1']],
    shows: 'fourKans',
  },
  {
    name: 'An exhaustive draw',
    // The others hold every other copy of the bot's tiles, and all draw alike: it never has a pair.
    hands: ['m208p208s208z2345', IDLE, IDLE, IDLE],
    draws: 'm1111p1111s1111m9999p9999s9999z111166667777m3333p3333s3333m7777p7777s7777m4444p4444s44',
    shows: 'exhaustive',
  },
];

/** The bot is free to decline these. */
const OFFERED: readonly Situation[] = [
  {
    name: 'Its riichi and tsumo',
    hands: ['', FINISHER, '', 'm123678p23467s22'],
    draws: `m1p1m1z1z111p8${WIND_DOWN}`,
    shows: 'riichi by 3',
  },
  {
    name: 'Its ron',
    hands: ['', FINISHER, '', WAITING[0]],
    draws: `m4${WIND_DOWN}`,
    shows: 'ron by 3',
  },
  {
    name: 'Its pon with a red five',
    hands: ['', FINISHER, '', 'p50m2278s24z555z12'],
    draws: `p5${WIND_DOWN}`,
    shows: 'pon by 3',
  },
  {
    name: 'Its chi with a red five',
    hands: ['', FINISHER, '', 'p06m22678s24z555z1'],
    draws: `z2z3p7${WIND_DOWN}`,
    shows: 'chi by 3',
  },
  {
    name: 'Its closed kan',
    hands: ['', FINISHER, '', 'p5550m123678s22p8'],
    draws: `z1z2z3p9${WIND_DOWN}`,
    replacements: 'z1',
    shows: 'closedKan by 3',
  },
  {
    name: 'Its open kan',
    hands: ['', FINISHER, '', 'z555m123678p67z14'],
    draws: `z5${WIND_DOWN}`,
    replacements: 'p8',
    shows: 'openKan by 3',
  },
  {
    name: 'Its added kan',
    hands: ['', FINISHER, '', 'z55m123678p67s22z1'],
    draws: `z5z234z5${WIND_DOWN}`,
    replacements: 'z1',
    shows: 'addedKan by 3',
  },
  {
    name: 'Its robbing of a kan',
    hands: ['', FINISHER, 'p11z1', 'p23m234678s234z77'],
    draws: `p1z2z3z4p1${WIND_DOWN}`,
    replacements: 'z1',
    scripts: [[], [], ['pon p1 p1', 'discard z1', 'addedKan p1']],
    shows: 'ron by 3',
  },
  {
    name: 'Its nine terminals',
    hands: ['', FINISHER, '', NINE_TERMINALS],
    draws: `z4z5z4p7${WIND_DOWN}`,
    shows: 'nineTerminals',
  },
  {
    name: 'Four winds',
    hands: ['', FINISHER, '', 'm123678p2346s22p8'],
    draws: `z3333${WIND_DOWN}`,
    shows: 'fourWinds',
  },
  {
    name: 'Four riichi',
    hands: [...WAITING_FOR_NINES, 'm234p234s23467p88'],
    draws: 'z4z5z6z7p9',
    scripts: [['riichi z4 drawn'], ['riichi z5 drawn'], ['riichi z6 drawn']],
    shows: 'fourRiichi',
  },
  {
    name: 'A triple ron',
    hands: [WAITING[0], '', WAITING[1], WAITING[2]],
    draws: 'z1m4',
    scripts: [['ron'], [], ['ron']],
    shows: 'tripleRon',
  },
];

export const SITUATIONS: readonly Situation[] = [...SEEN, ...OFFERED];
