// What both of Tenhou's formats say about a game's rules.
import { RULE_OPTIONS, type RuleName, type Rules } from '../game/rules/options';
import { resolveRules } from '../game/rules/resolve';
import { allRulesBut, type OpenRules } from './inference/open-rules';
import type { GameRecord, RulesOfRecord } from './record';

type TenhouGame = Pick<Rules, 'seats' | 'length' | 'redFives' | 'openTanyao'>;

/** The bits of a game's type that change the rules. */
const NO_RED_FIVES = 0x02;
const NO_OPEN_TANYAO = 0x04;
const EAST_SOUTH = 0x08;
const THREE_PLAYERS = 0x10;
const ONE_ROUND = 0x800;

/** The higher bits mark tournaments, chips and one-round games. */
export function isSpecialType(type: number): boolean {
  return type >= 0x100;
}

export function gameOfType(type: number): TenhouGame {
  return {
    seats: type & THREE_PLAYERS ? 3 : 4,
    length: type & ONE_ROUND ? 'one-round' : type & EAST_SOUTH ? 'east-south' : 'east',
    redFives: type & NO_RED_FIVES ? [0, 0, 0] : [1, 1, 1],
    openTanyao: !(type & NO_OPEN_TANYAO),
  };
}

const OLD_EAST_UMA = [10, 5, -5, -10];

/** `results` are the final ones, if the record gets that far. An old game is from about 2009. */
export function rankedRules(game: TenhouGame, results?: readonly number[], isOld = false): Rules {
  const isOldEastOnly = isOld && game.length === 'east';
  return resolveRules({
    ...game,
    // Until 2021 results were rounded. Where unrounded ones come out whole, both ways agree.
    resultRounding: results?.every(Number.isInteger) ? 'thousands' : 'none',
    dealerStop: isOld ? 'win' : undefined,
    extensionWinds: isOldEastOnly ? 2 : undefined,
    uma: isOldEastOnly && game.seats === 4 ? OLD_EAST_UMA : undefined,
  });
}

/** The rules that ranked games changed on dates that we do not know, up to 2010. */
export function earlierRules({ seats, length }: TenhouGame): OpenRules {
  return {
    dealerStop: ['win', 'win-or-tenpai'],
    extensionWinds: length === 'east' ? [1, 2] : [],
    uma: length === 'east' && seats === 4 ? [OLD_EAST_UMA, resolveRules().uma] : [],
  };
}

/** By the field of `csrule` and the bit in it. A bit that is not set is not taken to state anything. */
const TOURNAMENT_FLAGS: readonly (readonly [field: number, bit: number, Partial<Rules>])[] = [
  [0, 0x1, { nagashiMangan: false }],
  [0, 0x2, { roundUpMangan: true }],
  [0, 0x4, { bust: false }],
  [0, 0x8, { openKanDora: 'immediate' }],
  [0, 0x20, { kanDora: false }],
  [0, 0x40, { uraDora: false }],
  [0, 0x100, { fourWindsDraw: false }],
  [0, 0x200, { fourKansDraw: false }],
  [0, 0x400, { fourRiichiDraw: false }],
  [0, 0x800, { nineTerminalsDraw: false }],
  [0, 0x1000, { multipleRon: 'triple' }],
  [0, 0x2000, { multipleRon: 'nearest' }],
  [0, 0x8000, { dealerStop: 'win' }],
  [0, 0xc000, { dealerStop: 'never' }],
  [0, 0x40000, { resultRounding: 'thousands' }],
  [0, 0x80000, { ippatsu: false }],
  [1, 0x1, { doubleWindFu: 2 }],
  [1, 0x8, { suukantsuPao: true }],
  [1, 0x10, { countedYakuman: false }],
];

const SCORE_FIELDS = {
  startScore: 4,
  targetScore: 5,
  returnScore: 6,
  honbaPerOpponent: 11,
} as const;
const FIRST_UMA_FIELD = 21;

/** There are five sets of the lower places' uma, by how many players end below the return score. */
function umaOf(
  fields: readonly string[],
  { seats, returnScore }: Rules,
  scores: readonly number[] = [],
): number[] | undefined {
  const from = FIRST_UMA_FIELD + 3 * scores.filter((score) => score < returnScore).length;
  const lower = fields.slice(from, from + seats - 1);
  if (lower.length < seats - 1 || lower.every((text) => text === '')) return undefined;
  const uma = [lower.reduce((sum, text) => sum - Number(text), 0), ...lower.map(Number)];
  return RULE_OPTIONS.uma.accepts(uma) ? uma : undefined;
}

/** `fields` are those of `csrule`, in which a tournament's host changes Tenhou's rules. */
export function tournamentRules(
  type: number,
  fields: readonly string[],
  final?: GameRecord['final'],
): RulesOfRecord {
  const game = gameOfType(type);
  const stated: Partial<Record<RuleName, unknown>> = { ...game };
  for (const [field, bits, changes] of TOURNAMENT_FLAGS) {
    if ((parseInt(fields[field], 16) & bits) === bits) Object.assign(stated, changes);
  }
  for (const [name, field] of Object.entries(SCORE_FIELDS)) {
    if (fields[field]) stated[name as RuleName] = Number(fields[field]);
  }
  const rules = resolveRules({
    ...rankedRules(game, final?.results),
    ...(stated as Partial<Rules>),
  });
  const uma = umaOf(fields, rules, final?.scores);
  return {
    rules: uma ? { ...rules, uma } : rules,
    openRules: allRulesBut(...Object.keys(stated), ...(uma ? ['uma'] : [])),
  };
}
