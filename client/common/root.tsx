import { clsx } from 'clsx';
import { createContext, type ReactNode } from 'react';
import { I18nextProvider } from 'react-i18next';
import faces from 'virtual:tile-faces';
import type { Language } from '../../game/score/words';
import { TRANSLATORS } from '../locales/text';
import { useLanguage, useSettings } from './settings';
import styles from './styles.css?inline';

/** Whether the page around us has set the language, so that the visitor cannot. */
export const LanguageFixedContext = createContext(false);

interface Props {
  readonly language?: Language;
  readonly children: ReactNode;
}

/** Gives everything inside it the styles, the tile art and the language. */
export function Root({ language: fixed, children }: Props): ReactNode {
  const language = useLanguage(fixed);
  const { numerals } = useSettings();
  return (
    <I18nextProvider i18n={TRANSLATORS[language]}>
      <style href="bgio-riichi" precedence="default">
        {styles + faces}
      </style>
      <div className={clsx('riichi', { numerals })} lang={language}>
        <LanguageFixedContext value={Boolean(fixed)}>{children}</LanguageFixedContext>
      </div>
    </I18nextProvider>
  );
}
