import { createContext, useState, type ReactNode } from 'react';
import faces from 'virtual:tile-faces';
import type { Language } from '../../game/score/words';
import { OpenGuideContext, type GuideProps, type GuideTopic } from '../guide/terms';
import { TEXTS, TextContext, useText } from '../locales/text';
import { Problem, Dialog } from './controls';
import { useLoaded } from './hooks';
import { showsNumerals, useSettings } from './settings';
import styles from './styles.css?inline';

/** Whether the host page has fixed the language, which hides the language setting. */
export const LanguageFixedContext = createContext(false);

/**
 * The styles for embedding in another page. They first revert the host page's rules, and `:not(#_)`
 * gives them the specificity of an ID. SVG elements are not reverted, because that would discard
 * their presentation attributes.
 */
const EMBEDDED_STYLES = `
  .riichi :where(:not(svg, svg *)),
  .riichi :where(*)::before,
  .riichi :where(*)::after { all: revert }
  ${styles}${faces}`.replaceAll('.riichi', '.riichi:not(#_)');

interface Props {
  readonly language?: Language;
  /** `app` is this client. When embedded, a `table` fills its parent and a `piece` is inline. */
  readonly kind: 'app' | 'table' | 'piece';
  readonly children: ReactNode;
}

/** Provides the styles, the tile art and the language to its children. */
export function Theme({ language: fixed, kind, children }: Props): ReactNode {
  const settings = useSettings();
  const locale = fixed ?? settings.language ?? globalThis.navigator?.language ?? '';
  const language = /^ja\b/.test(locale) ? 'ja' : 'en';
  // A tile in another page's text has no settings through which to turn the numerals off.
  const numerals =
    kind === 'piece' ? settings.numerals === true : showsNumerals(settings, language);
  const Box = kind === 'piece' ? 'span' : 'div';
  return (
    <TextContext value={TEXTS[language]}>
      <style href="bgio-riichi" precedence="default">
        {kind === 'app' ? styles + faces : EMBEDDED_STYLES}
      </style>
      <Box className="riichi" data-kind={kind} data-numerals={numerals} lang={language}>
        <LanguageFixedContext value={Boolean(fixed)}>{children}</LanguageFixedContext>
      </Box>
    </TextContext>
  );
}

const loadGuide = (): Promise<typeof import('../guide/guide')> => import('../guide/guide');

function LoadedGuide({ topic, onTopic }: GuideProps): ReactNode {
  const { t } = useText();
  const { value: guide, problem } = useLoaded(loadGuide);
  if (guide) return <guide.Guide topic={topic} onTopic={onTopic} />;
  if (!problem) return null;
  return (
    <Dialog title={t('guide')} onClose={() => onTopic(null)}>
      <Problem cause={problem} />
    </Dialog>
  );
}

/** Provides the theme, and the guide, which is downloaded when it is first opened. */
export function Root({ children, ...theme }: Props): ReactNode {
  const [topic, setTopic] = useState<GuideTopic | null>(null);
  return (
    <Theme {...theme}>
      <OpenGuideContext value={setTopic}>
        {children}
        {topic && <LoadedGuide topic={topic} onTopic={setTopic} />}
      </OpenGuideContext>
    </Theme>
  );
}
