import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { parseTile } from '../../game/tiles/notation';
import { Problem } from '../common/controls';
import { updateSettings } from '../common/settings';
import type { ErrorInfo } from '../locales/errors';
import { LANGUAGE_NAMES, useText } from '../locales/text';
import { TileImage } from '../tiles/tile';
import { LINKS } from './routes';

const LOGO_TILE = parseTile('z7');

interface PageProps {
  /** Omit it if the page renders its own heading. */
  readonly title?: string;
  readonly children: ReactNode;
}

/** The layout of every page except the table: header, content and footer. */
export function Page({ title, children }: PageProps): ReactNode {
  const { t, language } = useText();
  const otherLanguage = language === 'en' ? 'ja' : 'en';
  const currentLink = location.hash.split('?')[0] || LINKS.home;
  return (
    <div className="page">
      <header className="masthead">
        <a className="brand" href={LINKS.home} aria-label={t('brand')}>
          <TileImage tile={LOGO_TILE} />
          <span>{t('brand')}</span>
        </a>
        <nav>
          {(['home', 'replay', 'calculator'] as const).map((page) => (
            <a
              key={page}
              href={LINKS[page]}
              aria-current={currentLink === LINKS[page] ? 'page' : undefined}
            >
              {t(`nav.${page}`)}
            </a>
          ))}
        </nav>
        <button
          type="button"
          className="language"
          lang={otherLanguage}
          onClick={() => updateSettings({ language: otherLanguage })}
        >
          <Languages aria-hidden />
          {LANGUAGE_NAMES[otherLanguage]}
        </button>
      </header>
      <main>
        {title && <h1>{title}</h1>}
        {children}
      </main>
      <footer>{t('credit')}</footer>
    </div>
  );
}

export function FullScreen({ children }: { readonly children: ReactNode }): ReactNode {
  const { t } = useText();
  return (
    <main className="full-screen">
      <h1 className="visually-hidden">{t('brand')}</h1>
      {children}
    </main>
  );
}

interface PendingPageProps {
  /** The heading of the error message, if loading fails. */
  readonly title?: string;
  readonly problem?: ErrorInfo;
}

/** A placeholder for a page that is loading or has failed to load. */
export function PendingPage({ title = '', problem }: PendingPageProps): ReactNode {
  const { t } = useText();
  if (!problem) {
    return (
      <FullScreen>
        <p className="loading" role="status">
          {t('loading')}
        </p>
      </FullScreen>
    );
  }
  return (
    <Page title={t('sorry')}>
      <Problem title={title} cause={problem} />
      <a className="button" href={LINKS.home}>
        {t('table.exit')}
      </a>
    </Page>
  );
}
