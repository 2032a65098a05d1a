// The `rule` field, and the rules that it stands for.
import type { Rules } from '../../game/rules/options';
import { resolveRules } from '../../game/rules/resolve';
import { isThreePlayer } from '../../game/rules/tile-set';
import { allRulesBut } from '../inference/open-rules';
import type { GameRecord, RulesOfRecord } from '../record';
import { earlierRules, rankedRules, tournamentRules } from '../tenhou-rules';

interface RuleField {
  readonly disp?: string;
  readonly aka?: number;
  readonly aka51?: number;
  readonly aka52?: number;
  readonly aka53?: number;
}

export function ruleField(rules: Rules): RuleField {
  const [aka51, aka52, aka53] = rules.redFives;
  const hasReds = aka51 + aka52 + aka53 > 0;
  const disp = [
    isThreePlayer(rules) ? '三般' : '般',
    rules.length === 'east-south' ? '南' : '東',
    rules.openTanyao ? '喰' : '',
    hasReds ? '赤' : '',
  ];
  return { disp: disp.join(''), aka: Number(hasReds), aka51, aka52, aka53 };
}

interface GameHeader {
  /** A tournament has a list, whose third item is the game's type in hexadecimal. */
  readonly rule?: RuleField | string[];
  readonly csrule?: readonly string[];
  /** The game's id. Tenhou's begins with its year. */
  readonly ref?: string;
}

const TENHOU_LABEL = /^[三四]?[般上特鳳][東南]喰?赤?速?$/;
const SOUL_RANKED =
  /[銅铜銀银金玉座流][の之][間间]|王座[間间]|(Bronze|Silver|Gold|Jade|Throne) Room|Casual/;
// "Tounament" is tensoul's own spelling.
const SOUL_OTHER = /[の之][間间]|の戦|Room|友人|大会戦|Friendly|Tour?nament/;
const SOUL_ID = /^\d{6}-[\da-f]{8}-/;

/** Who wrote the record, as far as its header tells. Many programs besides these write the format. */
export function sourceOf({ rule = {}, ref = '' }: GameHeader): 'tenhou' | 'majsoul' | 'other' {
  if (Array.isArray(rule)) return 'tenhou';
  const { disp = '' } = rule;
  if (SOUL_RANKED.test(disp) || SOUL_OTHER.test(disp) || SOUL_ID.test(ref)) return 'majsoul';
  return TENHOU_LABEL.test(disp) ? 'tenhou' : 'other';
}

function redFivesOf({ disp = '', aka, aka51, aka52, aka53 }: RuleField): number[] {
  const usual = aka ?? Number(!TENHOU_LABEL.test(disp) || disp.includes('赤'));
  const counts = [aka51 ?? usual, aka52 ?? usual, aka53 ?? usual];
  // mahjong_server sets `aka` and leaves the three counts at 0.
  return aka && counts.every((count) => count === 0) ? [aka, aka, aka] : counts;
}

export function rulesOfHeader(
  header: GameHeader,
  seats: 3 | 4,
  final?: GameRecord['final'],
): RulesOfRecord {
  const { rule = {}, csrule = [], ref = '' } = header;
  if (Array.isArray(rule)) return tournamentRules(parseInt(rule[2], 16) || 0, csrule, final);

  const { disp = '' } = rule;
  const length = /[東东]|East/.test(disp) && !/[東东]南|South/.test(disp) ? 'east' : 'east-south';
  const redFives = redFivesOf(rule);
  const source = sourceOf(header);
  if (source === 'majsoul') {
    const preset = seats === 3 ? 'majsoul-sanma' : 'majsoul';
    const statesLength = /[東东南]|East|South/.test(disp);
    const stated = [statesLength ? 'length' : '', rule.aka51 === undefined ? '' : 'redFives'];
    const rules = resolveRules({ preset, length, redFives });
    if (!SOUL_RANKED.test(disp)) return { rules, openRules: allRulesBut(...stated) };
    return statesLength ? { rules } : { rules, openRules: { length: 'any' } };
  }

  const openTanyao = source === 'other' || disp.includes('喰');
  const game = { seats, length, redFives, openTanyao } as const;
  const year = Number(/^(\d{4})\d{6}gm/.exec(ref)?.[1]);
  const rules = rankedRules(game, final?.results, year < 2010);
  // Other programs tend to write one label whatever the game was.
  if (source === 'other') return { rules, openRules: allRulesBut() };
  return year > 2010 ? { rules } : { rules, openRules: earlierRules(game) };
}
