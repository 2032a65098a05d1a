// The layouts that pages share, and the controls that copy a page's link.
import { Languages, Check, Link, type LucideIcon } from 'lucide-react';
import { useState, type PropsWithChildren, type ReactNode } from 'react';
import { parseTile } from '../../game/tiles/notation';
import { Problem, LabelledButton, TextField } from '../common/controls';
import { useTimeout } from '../common/hooks';
import { updateSettings } from '../common/settings';
import { GuideButton } from '../guide/terms';
import type { ErrorInfo } from '../locales/errors';
import { LANGUAGE_NAMES, useText } from '../locales/text';
import { TileImage } from '../tiles/tile';
import { LINKS, toAbsoluteUrl } from './routes';

const LOGO_TILE = parseTile('z7');

/** The layout of every page except the table. Omit `title` if the page has its own heading. */
export function Page({ title, children }: PropsWithChildren<{ title?: string }>): ReactNode {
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
          {(['home', 'ladders', 'replay', 'study', 'calculator'] as const).map((page) => (
            <a
              key={page}
              href={LINKS[page]}
              aria-current={currentLink === LINKS[page] ? 'page' : undefined}
            >
              {t(`nav.${page}`)}
            </a>
          ))}
        </nav>
        <GuideButton page="howTo" />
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

export function FullScreen({ children }: PropsWithChildren): ReactNode {
  const { t } = useText();
  return (
    <main className="full-screen">
      <h1 className="visually-hidden">{t('brand')}</h1>
      {children}
    </main>
  );
}

/** A placeholder for a page that is loading. If that fails, it shows `problem` under `title`. */
export function PendingPage({
  title,
  problem,
}: {
  title?: string;
  problem?: ErrorInfo;
}): ReactNode {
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
      <Problem title={title ?? ''} cause={problem} />
      <a className="button" href={LINKS.home}>
        {t('table.exit')}
      </a>
    </Page>
  );
}

const CONFIRMATION_MILLISECONDS = 2000;

interface CopyButtonProps {
  readonly label: string;
  readonly className?: string;
  /** A link of this app, starting with `#`. Defaults to the current URL. */
  readonly link?: string;
  /** The text to copy instead of a link. */
  readonly text?: string;
  readonly icon?: LucideIcon;
  readonly disabled?: boolean;
}

export function CopyButton(props: CopyButtonProps): ReactNode {
  const { label, className = 'button', link, text, icon = Link, disabled } = props;
  const { t } = useText();
  const [isCopied, setIsCopied] = useState(false);
  useTimeout(() => setIsCopied(false), isCopied ? CONFIRMATION_MILLISECONDS : null);

  const copy = async (): Promise<void> => {
    const copied = text ?? toAbsoluteUrl(link);
    try {
      await navigator.clipboard.writeText(copied);
      setIsCopied(true);
    } catch {
      // The Clipboard API is unavailable over plain HTTP.
      prompt(label, copied);
    }
  };
  return (
    <LabelledButton
      icon={isCopied ? Check : icon}
      label={isCopied ? t('copied') : label}
      aria-label={label}
      className={className}
      disabled={disabled}
      onClick={copy}
    />
  );
}

/** Shows a link in a read-only field, beside a button that copies it. */
export function LinkField({ label, link }: Pick<CopyButtonProps, 'label' | 'link'>): ReactNode {
  const { t } = useText();
  return (
    <div className="share">
      <TextField
        label={label}
        readOnly
        value={toAbsoluteUrl(link)}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton label={t('room.copy')} link={link} />
    </div>
  );
}
