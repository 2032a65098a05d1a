// The client's text in the visitor's language, and the names of tiles and rounds built from it.
import { createInstance, type TFunction, type i18n } from 'i18next';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { RoundStart } from '../../game/engine/state';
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

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en; errors: Record<string, string> };
  }
}

const TEXTS = { en, ja };

/** English needs no table, because every error carries its own English message. */
const ERRORS = { en: {}, ja: errorsJa };

export const LANGUAGE_NAMES: Readonly<Record<Language, string>> = { en: 'English', ja: '日本語' };

function createTranslator(language: Language): i18n {
  const instance = createInstance();
  void instance.init({
    lng: language,
    resources: { [language]: { translation: TEXTS[language], errors: ERRORS[language] } },
    initAsync: false,
    // React escapes text itself.
    interpolation: { escapeValue: false },
  });
  return instance;
}

export const TRANSLATORS: Readonly<Record<Language, i18n>> = {
  en: createTranslator('en'),
  ja: createTranslator('ja'),
};

/** Returns an error's text in a language, or null if its code has no translation. */
export function translateError(error: ErrorInfo, language: Language): string | null {
  const { code = '', params = {}, position, message, isTranslated } = error;
  if (language === 'en' || isTranslated) return message;
  if (!Object.hasOwn(ERRORS[language], code)) return null;
  const t = TRANSLATORS[language].getFixedT(language, 'errors');
  const context = code === 'valueDiffers' ? String(params.name) : undefined;
  // Under `replace`, a parameter such as `count` is not mistaken for an option of i18next.
  const text = t(code, { replace: params, context });
  if (position) return t('atPosition', { position, text });
  return params.round ? t('inRound', { round: params.round, text }) : text;
}

type Round = Pick<RoundStart, 'wind' | 'dealer'> & { readonly honba?: number };

export interface Text {
  readonly t: TFunction;
  readonly language: Language;
  /** The scoring terms, which `riichi calc` uses too. */
  readonly words: ScoreLabels;
  tileName(tile: Tile): string;
  tileNames(tiles: readonly Tile[]): string;
  windName(wind: Wind): string;
  /** One letter or character. */
  windSign(wind: Wind): string;
  roundName(round: Round): string;
  /** Such as `E2-1`. */
  roundSign(round: Round): string;
}

function createText(language: Language, t: TFunction): Text {
  const { suits, honours, windSigns } = TEXTS[language].tiles;
  const plainName = (kind: Tile): string =>
    isHonour(kind)
      ? honours[kind - EAST]
      : t('tiles.numbered', { rank: rankOf(kind) + 1, suit: suits[suitOf(kind)] });
  const tileName = (tile: Tile): string =>
    isRed(tile) ? t('tiles.red', { tile: plainName(kindOf(tile)) }) : plainName(tile);
  return {
    t,
    language,
    words: SCORE_LABELS[language],
    tileName,
    tileNames: (tiles) => tiles.map(tileName).join(t('comma')),
    windName: (wind) => honours[wind],
    windSign: (wind) => windSigns[wind],
    roundSign: ({ wind, dealer, honba }) =>
      `${windSigns[wind]}${dealer + 1}${honba ? `-${honba}` : ''}`,
    roundName: ({ wind, dealer, honba }) =>
      t(honba ? 'table.roundWithHonba' : 'table.round', {
        wind: honours[wind],
        number: dealer + 1,
        honba,
      }),
  };
}

export function useText(): Text {
  const { t, i18n } = useTranslation();
  return useMemo(() => createText(i18n.language as Language, t), [i18n.language, t]);
}
