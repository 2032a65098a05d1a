import { InputError, quote } from '../errors';
import type { Rules } from '../rules/options';
import { PRESETS } from '../rules/presets';
import { checkedRules } from '../rules/resolve';
import { checkWin } from './check-win';
import { parseHandLine } from './notation';
import { scoreWin, type Score } from './score';
import type { Win } from './win';

/** A hand and what differs from the dealer's plain tsumo in the East round, or a line of notation. */
export type WinInput = string | (Pick<Win, 'tiles'> & Partial<Win>);

const NONE: readonly never[] = [];

/** Names that callers guess for each field. Ignoring one would score some other hand. */
const GUESSES: Readonly<Partial<Record<keyof Win, RegExp>>> = {
  melds: /^(meld|call|furo|fuuro)s?$/,
  tsumo: /^(ron|t?[sz]umo|selfdrawn?|wintype)$/,
  roundWind: /^(roundwind|prevalentwind|prevailingwind|bakaze|wind)$/,
  seatWind: /^(seatwind|playerwind|jikaze|dealer|oya|wind)$/,
  riichi: /^(double|daburu)?(rii?chi|reach)$/,
  ippatsu: /^(ipp?atsu|oneshot)$/,
  occasion: /^(occ?ass?ion|haitei|houtei|rinshan|chankan|tenhou|chiihou|renhou)$/,
  doraIndicators: /^(doras?|(dora)?(indicator|marker)s?)$/,
  uraIndicators: /^ura(dora)?(indicator|marker)?s?$/,
  norths: /^(north|kita|nuki(dora)?)s?$/,
};

/** Whether a field that a Win does not have may say something other than the Win's own does. */
function isMisleading(
  name: string,
  value: unknown,
  field: keyof Win,
  input: Partial<Win>,
): boolean {
  if (name === 'ron') return Boolean(value) === Boolean(input.tsumo ?? true);
  if (name === 'dealer' || name === 'oya') return input.seatWind === undefined && value !== true;
  const saysNothing = field === 'tsumo' ? value === true : !value || quote(value) === '[]';
  return input[field] === undefined && !saysNothing;
}

function checkStrayField(input: Partial<Win>, stray: string): void {
  const name = stray.toLowerCase().replace(/^is|[\W_]/g, '');
  const value = input[stray as keyof Win];
  for (const [field, guesses] of Object.entries(GUESSES) as [keyof Win, RegExp][]) {
    if (value === undefined || !guesses.test(name)) continue;
    if (!isMisleading(name, value, field, input)) continue;
    const hint = field === 'tsumo' ? 'tsumo: false for a ron' : field;
    throw new InputError(`a hand has no field ${quote(stray)}: use ${hint}`);
  }
}

/** Then no stray field can stand for one of these, and looking for them would only cost time. */
function statesEverything(win: Partial<Win>): boolean {
  const { melds, tsumo, roundWind, seatWind, riichi, ippatsu, occasion, norths } = win;
  const hasSituation = riichi && occasion && tsumo !== undefined && ippatsu !== undefined;
  const hasNumbers = roundWind !== undefined && seatWind !== undefined && norths !== undefined;
  return Boolean(hasSituation && hasNumbers && melds && win.doraIndicators && win.uraIndicators);
}

function toWin(input: WinInput, rules: Rules): Win {
  if (typeof input === 'string') return parseHandLine(input, rules).win;
  if (!Array.isArray(input?.tiles)) {
    throw new InputError(`expected a line of notation or { tiles }, not ${quote(input)}`);
  }
  if (!statesEverything(input) || 'ron' in input) {
    for (const name in input) {
      if (name !== 'tiles' && !(name in GUESSES)) checkStrayField(input, name);
    }
  }
  return {
    tiles: input.tiles,
    melds: input.melds ?? NONE,
    tsumo: input.tsumo ?? true,
    roundWind: input.roundWind ?? 0,
    seatWind: input.seatWind ?? 0,
    riichi: input.riichi ?? 'none',
    ippatsu: input.ippatsu ?? false,
    occasion: input.occasion ?? 'none',
    doraIndicators: input.doraIndicators ?? NONE,
    uraIndicators: input.uraIndicators ?? NONE,
    norths: input.norths ?? 0,
  };
}

/**
 * The value of a hand of 14 tiles, or null if it is not complete or has no yaku.
 * `rules` come from `resolveRules`. Throws an InputError for a hand that cannot occur.
 */
export function scoreHand(input: WinInput, rules: Rules = PRESETS.tenhou): Score | null {
  const whole = rules === PRESETS.tenhou ? rules : checkedRules(rules);
  const win = toWin(input, whole);
  return scoreWin(win, whole, checkWin(win, whole));
}
