// The client's words in the visitor's language, with the names that are put together from them.
import { createInstance, type TFunction, type i18n } from 'i18next';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { RoundStart } from '../../game/engine/state';
import { WORDS, type Language, type Words } from '../../game/score/words';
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
import { ja } from './ja';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

const TEXTS = { en, ja };

export const LANGUAGE_NAMES: Readonly<Record<Language, string>> = { en: 'English', ja: '日本語' };

function translator(language: Language): i18n {
  const instance = createInstance();
  void instance.init({
    lng: language,
    resources: { [language]: { translation: TEXTS[language] } },
    initAsync: false,
    // React escapes text itself.
    interpolation: { escapeValue: false },
  });
  return instance;
}

export const TRANSLATORS: Readonly<Record<Language, i18n>> = {
  en: translator('en'),
  ja: translator('ja'),
};

type Round = Pick<RoundStart, 'wind' | 'dealer'> & { readonly honba?: number };

export interface Text {
  readonly t: TFunction;
  readonly language: Language;
  /** For scores, as `riichi calc` words them. */
  readonly words: Words;
  tileName(tile: Tile): string;
  tileNames(tiles: readonly Tile[]): string;
  windName(wind: Wind): string;
  /** One letter or character. */
  windSign(wind: Wind): string;
  roundName(round: Round): string;
  /** Such as `E2-1`. */
  roundSign(round: Round): string;
}

function textIn(language: Language, t: TFunction): Text {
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
    words: WORDS[language],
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
  return useMemo(() => textIn(i18n.language as Language, t), [i18n.language, t]);
}
