// The scripted rounds of `riichi check-bot`. Seat 0 deals, and the bot sits last.
import type { WallPlan } from '../../game/engine/create';

export interface CheckSituation extends Pick<WallPlan, 'hands' | 'draws' | 'replacements'> {
  readonly name: string;
  /** By seat. A seat plays its next action as soon as that is legal, and takes any tsumo. */
  readonly scripts?: readonly (readonly string[])[];
  /** The event that shows that the situation arose, as `describeEvent` formats it. */
  readonly expectedEvent: string;
}

export const BOT_SEAT = 3;

/** This hand has no pair and no adjacent tiles, so the bot cannot disrupt a round by calling. */
export const IDLE_HAND = 'm258p258s258z2345';
/** Seat 1 ends most rounds with this hand, which waits for s3, s6 and s9. */
export const CLOSING_HAND = 's12345678m999z77';
/** A last turn for every seat, and then a winning tile for the holder of CLOSING_HAND. */
const CLOSING_DRAWS = 'z6666s6699';

/** All-simples hands that wait for m4. */
const M4_WAITS = ['m23p234678s234p33', 'm56p234678s777p44', 'm35m678s345s666p55'];
const TENPAI_HANDS = ['m123456789p9z111', 'p123456789s9z222', 's123456789m9z333'];
const NINE_TERMINALS = 'm19p19s19z123m346p4';

export const SITUATIONS: readonly CheckSituation[] = [
  // In these situations the opponents act, and the bot only observes.
  {
    name: 'A first discard',
    hands: ['', CLOSING_HAND, '', IDLE_HAND],
    draws: 'm1p1m1p1m1s9',
    expectedEvent: 'tsumo by 1',
  },
  {
    name: "Others' pon and chi with red fives",
    hands: ['', CLOSING_HAND, 'p55m06z11', IDLE_HAND],
    draws: `p0m1p1m4${CLOSING_DRAWS}`,
    scripts: [[], [], ['pon p5 p5', 'discard z1', 'chi m0 m6', 'discard z1']],
    expectedEvent: 'chi by 2',
  },
  {
    name: "Another's closed kan",
    hands: ['m1111', CLOSING_HAND, '', IDLE_HAND],
    draws: `p1${CLOSING_DRAWS}`,
    replacements: 'p1',
    scripts: [['closedKan m1']],
    expectedEvent: 'closedKan by 0',
  },
  {
    name: "Another's open kan",
    hands: ['', CLOSING_HAND, 'm111', IDLE_HAND],
    draws: `m1${CLOSING_DRAWS}`,
    replacements: 'z1',
    scripts: [[], [], ['openKan m1']],
    expectedEvent: 'openKan by 2',
  },
  {
    name: "Another's added kan",
    hands: ['', CLOSING_HAND, 'p11z1', IDLE_HAND],
    draws: `p1m111p1${CLOSING_DRAWS}`,
    replacements: 'z1',
    scripts: [[], [], ['pon p1 p1', 'discard z1', 'addedKan p1']],
    expectedEvent: 'addedKan by 2',
  },
  {
    name: 'Two kans in one turn',
    hands: ['', CLOSING_HAND, 'm111p1111', IDLE_HAND],
    draws: `m1${CLOSING_DRAWS}`,
    replacements: 'z11',
    scripts: [[], [], ['openKan m1', 'closedKan p1']],
    expectedEvent: 'closedKan by 2',
  },
  {
    name: 'A robbed kan',
    hands: ['p23m234678s234z77', CLOSING_HAND, 'p11z1', IDLE_HAND],
    draws: 'm1p1m111p1',
    scripts: [['ron'], [], ['pon p1 p1', 'discard z1', 'addedKan p1']],
    expectedEvent: 'ron by 0',
  },
  {
    name: "Another's riichi",
    hands: ['', CLOSING_HAND, '', IDLE_HAND],
    draws: `m1p1${CLOSING_DRAWS}`,
    scripts: [[], ['riichi p1 drawn']],
    expectedEvent: 'riichi by 1',
  },
  {
    name: 'A double ron',
    hands: [M4_WAITS[0], CLOSING_HAND, M4_WAITS[1], IDLE_HAND],
    draws: 'z1666z1m4',
    scripts: [['ron'], [], ['ron']],
    expectedEvent: 'ron by 0 and 2',
  },
  {
    name: "Another's nine terminals",
    hands: [NINE_TERMINALS, '', '', IDLE_HAND],
    draws: 'z6',
    scripts: [['nineTerminals']],
    expectedEvent: 'nineTerminals',
  },
  {
    name: 'Four kans',
    hands: ['m1111p1111', '', 's1111z1111', IDLE_HAND],
    draws: 'z666',
    replacements: 'z7777',
    scripts: [['closedKan m1', 'closedKan p1'], [], ['closedKan s1', 'closedKan z1']],
    expectedEvent: 'fourKans',
  },
  {
    name: 'An exhaustive draw',
    // The opponents hold all other copies of the bot's tiles, and draw the same as it does, so it
    // never has a pair.
    hands: ['m208p208s208z2345', IDLE_HAND, IDLE_HAND, IDLE_HAND],
    draws: 'm1111p1111s1111m9999p9999s9999z111166667777m3333p3333s3333m7777p7777s7777m4444p4444s44',
    expectedEvent: 'exhaustive',
  },

  // In these situations the bot is offered an action, which it may decline.
  {
    name: 'Its riichi and tsumo',
    hands: ['', CLOSING_HAND, '', 'm123678p23467s22'],
    draws: `m1p1m1z1z111p8${CLOSING_DRAWS}`,
    expectedEvent: 'riichi by 3',
  },
  {
    name: 'Its ron',
    hands: ['', CLOSING_HAND, '', M4_WAITS[0]],
    draws: `m4${CLOSING_DRAWS}`,
    expectedEvent: 'ron by 3',
  },
  {
    name: 'Its pon with a red five',
    hands: ['', CLOSING_HAND, '', 'p50m2278s24z555z12'],
    draws: `p5${CLOSING_DRAWS}`,
    expectedEvent: 'pon by 3',
  },
  {
    name: 'Its chi with a red five',
    hands: ['', CLOSING_HAND, '', 'p06m22678s24z555z1'],
    draws: `z2z3p7${CLOSING_DRAWS}`,
    expectedEvent: 'chi by 3',
  },
  {
    name: 'Its closed kan',
    hands: ['', CLOSING_HAND, '', 'p5550m123678s22p8'],
    draws: `z1z2z3p9${CLOSING_DRAWS}`,
    replacements: 'z1',
    expectedEvent: 'closedKan by 3',
  },
  {
    name: 'Its open kan',
    hands: ['', CLOSING_HAND, '', 'z555m123678p67z14'],
    draws: `z5${CLOSING_DRAWS}`,
    replacements: 'p8',
    expectedEvent: 'openKan by 3',
  },
  {
    name: 'Its added kan',
    hands: ['', CLOSING_HAND, '', 'z55m123678p67s22z1'],
    draws: `z5z234z5${CLOSING_DRAWS}`,
    replacements: 'z1',
    expectedEvent: 'addedKan by 3',
  },
  {
    name: 'Its robbing of a kan',
    hands: ['', CLOSING_HAND, 'p11z1', 'p23m234678s234z77'],
    draws: `p1z2z3z4p1${CLOSING_DRAWS}`,
    replacements: 'z1',
    scripts: [[], [], ['pon p1 p1', 'discard z1', 'addedKan p1']],
    expectedEvent: 'ron by 3',
  },
  {
    name: 'Its nine terminals',
    hands: ['', CLOSING_HAND, '', NINE_TERMINALS],
    draws: `z4z5z4p7${CLOSING_DRAWS}`,
    expectedEvent: 'nineTerminals',
  },
  {
    name: 'Four winds',
    hands: ['', CLOSING_HAND, '', 'm123678p2346s22p8'],
    draws: `z3333${CLOSING_DRAWS}`,
    expectedEvent: 'fourWinds',
  },
  {
    name: 'Four riichi',
    hands: [...TENPAI_HANDS, 'm234p234s23467p88'],
    draws: 'z4z5z6z7p9',
    scripts: [['riichi z4 drawn'], ['riichi z5 drawn'], ['riichi z6 drawn']],
    expectedEvent: 'fourRiichi',
  },
  {
    name: 'A triple ron',
    hands: [M4_WAITS[0], '', M4_WAITS[1], M4_WAITS[2]],
    draws: 'z1m4',
    scripts: [['ron'], [], ['ron']],
    expectedEvent: 'tripleRon',
  },
];
