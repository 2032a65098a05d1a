// Links and buttons that open the guide.
import { CircleHelp } from 'lucide-react';
import { createContext, use, type PropsWithChildren, type ReactNode } from 'react';
import type { YakuId } from '../../game/score/yaku';
import { IconButton } from '../common/controls';
import { useText } from '../locales/text';
import type { guideEn } from './en';

export type GuideTerm = keyof typeof guideEn.terms;

export type GuideTopic =
  | { readonly page: 'howTo' | 'tiles' | 'terms' }
  | { readonly page: 'yaku'; readonly yaku?: YakuId }
  | { readonly page: 'term'; readonly term: GuideTerm };

export interface GuideProps {
  readonly topic: GuideTopic;
  /** Opens another topic. Null closes the guide. */
  readonly onTopic: (topic: GuideTopic | null) => void;
}

export const OpenGuideContext = createContext<(topic: GuideTopic) => void>(() => undefined);

export function GuideLink({
  topic,
  children,
}: PropsWithChildren<{ topic: GuideTopic }>): ReactNode {
  const open = use(OpenGuideContext);
  return (
    <button type="button" className="term" aria-haspopup="dialog" onClick={() => open(topic)}>
      {children}
    </button>
  );
}

export function GuideButton({ page }: { readonly page: 'howTo' | 'yaku' }): ReactNode {
  const { t } = useText();
  const open = use(OpenGuideContext);
  return <IconButton icon={CircleHelp} label={t('guide')} onClick={() => open({ page })} />;
}

/** Renders translated text in which `[term]` or `[term|label]` is a link to the glossary. */
export function WithTerms({ text }: { readonly text: string }): ReactNode {
  return text.split(/(\[.+?\][,.:、。]?)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [link, punctuation] = piece.slice(1).split(']');
    const [term, label = term] = link.split('|');
    // A line may break after a button, which would leave its punctuation on the next line.
    return (
      <span key={index} className="nowrap">
        <GuideLink topic={{ page: 'term', term: term as GuideTerm }}>{label}</GuideLink>
        {punctuation}
      </span>
    );
  });
}
