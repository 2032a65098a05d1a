import { useState, type ReactNode } from 'react';
import { Problem } from '../common/controls';
import { Dialog } from '../common/dialog';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import { OpenGuideContext, type Topic } from './terms';

const loadGuide = (): Promise<typeof import('./guide')> => import('./guide');

interface LoadedGuideProps {
  readonly topic: Topic;
  readonly onTopic: (topic: Topic | null) => void;
}

function LoadedGuide({ topic, onTopic }: LoadedGuideProps): ReactNode {
  const { t } = useText();
  const { value: guide, problem } = useLoaded(loadGuide);
  if (guide) return <guide.Guide topic={topic} onTopic={onTopic} />;
  return (
    problem && (
      <Dialog title={t('guide')} onClose={() => onTopic(null)}>
        <Problem title={t('sorry')} cause={problem} />
      </Dialog>
    )
  );
}

/** Lets everything inside it open the guide, which is downloaded when it is first wanted. */
export function GuideProvider({ children }: { readonly children: ReactNode }): ReactNode {
  const [topic, setTopic] = useState<Topic | null>(null);
  return (
    <OpenGuideContext value={setTopic}>
      {children}
      {topic && <LoadedGuide topic={topic} onTopic={setTopic} />}
    </OpenGuideContext>
  );
}
