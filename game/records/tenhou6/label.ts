// The `rule` field, and the rules that it stands for.
import type { Rules } from '../../rules/options';
import { resolveRules } from '../../rules/resolve';
import { isThreePlayer } from '../../rules/tile-set';
import { tenhouRules } from '../tenhou-rules';

export interface RuleField {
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

export interface GameHeader {
  readonly rule: RuleField;
  readonly seats: 3 | 4;
  /** The game's id, which begins with its date. */
  readonly ref?: string;
  readonly results?: readonly number[];
}

export function isFromMahjongSoul({ disp = '' }: RuleField): boolean {
  return /の間|之间|之間|Room|友人戦|大会戦|Friendly|Tournament/.test(disp);
}

export function statesLength({ disp = '' }: RuleField): boolean {
  return /東|南|East|South/.test(disp);
}

export function rulesOfLabel({ rule, seats, ref = '', results }: GameHeader): Rules {
  const { disp = '' } = rule;
  const length = /東|East/.test(disp) ? 'east' : 'east-south';
  const usual = rule.aka ?? Number(disp === '' || disp.includes('赤'));
  const redFives = [rule.aka51 ?? usual, rule.aka52 ?? usual, rule.aka53 ?? usual];
  if (isFromMahjongSoul(rule)) {
    return resolveRules({ preset: seats === 3 ? 'majsoul-sanma' : 'majsoul', length, redFives });
  }
  const openTanyao = disp.includes('喰') || !/^[三四]?[般上特鳳][東南]/.test(disp);
  return tenhouRules({
    seats,
    length,
    redFives,
    openTanyao,
    results,
    isOld: /^200\d{7}gm/.test(ref),
  });
}
