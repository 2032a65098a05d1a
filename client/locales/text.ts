// The client's text in the visitor's language, and the names of tiles and rounds built from it.
import { createInstance, type TFunction, type i18n } from 'i18next';
import { createContext, use } from 'react';
import type { RoundStart } from '../../game/engine/state';
import type { RuleName, Rules } from '../../game/rules/options';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import { areSameRules } from '../../game/rules/resolve';
import { SCORE_LABELS, type Language, type ScoreLabels } from '../../game/score/words';
import {
  EAST,
  isHonour,
  isRed,
  kindOf,
  rankOf,
  suitOf,
  type Tile,
  type Wind,
} from '../../game/tiles/tile';
import { en } from './en';
import type { ErrorInfo } from './errors';
import { errorsJa } from './errors-ja';
import { ja } from './ja';
import type { LazyMessages } from './lazy';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en & LazyMessages; errors: Record<string, string> };
  }
}

const MESSAGES = { en, ja };

/** English needs no table, because every error carries its own English message. */
const ERRORS = { en: {}, ja: errorsJa };

export const LANGUAGE_NAMES: Readonly<Record<Language, string>> = { en: 'English', ja: '日本語' };

type Round = Pick<RoundStart, 'wind' | 'dealer'> & { readonly honba?: number };

/** The text of one language. Its functions are bound, so that components can destructure them. */
export class Text {
  readonly t: TFunction;
  /** The scoring terms, which `riichi calc` uses too. */
  readonly words: ScoreLabels;
  private readonly translator: i18n = createInstance();

  constructor(readonly language: Language) {
    void this.translator.init({
      lng: language,
      resources: { [language]: { translation: MESSAGES[language], errors: ERRORS[language] } },
      initAsync: false,
      // React escapes text itself.
      interpolation: { escapeValue: false },
    });
    this.t = this.translator.getFixedT(language);
    this.words = SCORE_LABELS[language];
  }

  /** Adds the text of pages that are downloaded on demand. */
  add(messages: LazyMessages, errors: Readonly<Record<string, string>> = {}): void {
    this.translator.addResourceBundle(this.language, 'translation', messages);
    this.translator.addResourceBundle(this.language, 'errors', errors);
  }

  hasError(code: string): boolean {
    return Object.hasOwn(
      this.translator.getResourceBundle(this.language, 'errors') as object,
      code,
    );
  }

  readonly tileName = (tile: Tile): string => {
    const { suits, honours } = MESSAGES[this.language].tiles;
    if (isRed(tile)) return this.t('tiles.red', { tile: this.tileName(kindOf(tile)) });
    if (isHonour(tile)) return honours[tile - EAST];
    return this.t('tiles.numbered', { rank: rankOf(tile) + 1, suit: suits[suitOf(tile)] });
  };

  readonly tileNames = (tiles: readonly Tile[]): string =>
    tiles.map(this.tileName).join(this.t('comma'));

  readonly windName = (wind: Wind): string => this.tileName(EAST + wind);

  /** One letter or character. */
  readonly windSign = (wind: Wind): string => MESSAGES[this.language].tiles.windSigns[wind];

  readonly roundName = ({ wind, dealer, honba }: Round): string => {
    const key = honba ? 'table.roundWithHonba' : 'table.round';
    return this.t(key, { wind: this.windName(wind), number: dealer + 1, honba });
  };

  /** An abbreviation, such as `E2-1`. */
  readonly roundSign = ({ wind, dealer, honba }: Round): string =>
    `${this.windSign(wind)}${dealer + 1}${honba ? `-${honba}` : ''}`;
}

export const TEXTS = { en: new Text('en'), ja: new Text('ja') };
export const TextContext = createContext(TEXTS.en);

export function useText(): Text {
  return use(TextContext);
}

/** Returns an error's text in a language, or null if its code has no translation. */
export function translateError(error: ErrorInfo, language: Language): string | null {
  const { code = '', params = {}, position, message, isTranslated } = error;
  if (language === 'en' || isTranslated) return message;
  if (!TEXTS[language].hasError(code)) return null;
  const { t } = TEXTS[language];
  const context = code === 'valueDiffers' ? String(params.name) : undefined;
  // Under `replace`, a parameter such as `count` is not mistaken for an option of i18next.
  const text = t(code, { ns: 'errors', replace: params, context });
  if (position) return t('atPosition', { ns: 'errors', position, text });
  return params.round ? t('inRound', { ns: 'errors', round: params.round, text }) : text;
}

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

export function translateRuleValue(value: Rules[RuleName], t: TFunction): string {
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (typeof value === 'string') return t(`rules.values.${value}`);
  return typeof value === 'number' ? String(value) : value.join(', ');
}

/** Summarises rules, as in `Tenhou · East only`. */
export function translateRules(rules: Rules, t: TFunction): string {
  const { length } = rules;
  const preset = PRESET_NAMES.find((name) => areSameRules(rules, { ...PRESETS[name], length }));
  const kind = preset ? t(`rules.presets.${preset}`) : t('rules.custom', { players: rules.seats });
  return `${kind} · ${translateRuleValue(length, t)}`;
}

/** Formats points with a Unicode minus sign, which is as wide as a plus sign. */
export function formatPoints(score: number): string {
  return String(score).replace('-', '−');
}

/** Formats a number with a sign: +, − or, if it rounds to zero, ±. */
export function formatSigned(change: number, decimals = 0): string {
  const size = Math.abs(change).toFixed(decimals);
  if (Number(size) === 0) return `±${size}`;
  return (change > 0 ? '+' : '−') + size;
}
