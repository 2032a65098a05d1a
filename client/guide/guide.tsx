// The guide dialog: how to play, the list of yaku, and the glossary.
import { useEffect, useRef, type ReactNode } from 'react';
import { YAKU } from '../../game/score/yaku';
import { parseTiles } from '../../game/tiles/notation';
import { Switch, Dialog, Button } from '../common/controls';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';
import { guideEn } from './en';
import { YAKU_EXAMPLES, guideEntryFor, type GuideYaku } from './examples';
import { guideJa } from './ja';
import { WithTerms, type GuideProps } from './terms';

const PAGES = ['howTo', 'yaku', 'terms'] as const;

function useGuideText(): typeof guideEn {
  return { en: guideEn, ja: guideJa }[useText().language];
}

function Example({ line }: { readonly line: string }): ReactNode {
  const sets = line.split('/')[0].match(/\w+/g)!;
  return (
    <div className="example">
      {sets.map((set, index) => (
        <TileRow key={index} tiles={parseTiles(set)} />
      ))}
    </div>
  );
}

function HowTo(): ReactNode {
  return (
    <ol className="lessons">
      {Object.entries(useGuideText().howTo).map(([name, [title, text]]) => (
        <li key={name}>
          <h3>{title}</h3>
          <p>
            <WithTerms text={text} />
          </p>
          {name === 'goal' && <Example line="m123 p456 s789 z777 p99" />}
        </li>
      ))}
    </ol>
  );
}

function YakuValue({ id }: { readonly id: GuideYaku }): ReactNode {
  const { t, words } = useText();
  const { closedOnly, whenOpen } = useGuideText();
  const [closed, open] = YAKU[id].han;
  if (YAKU[id].yakuman > 0) return <span>{words.yakuman(1)}</span>;
  return (
    <span>
      {t('results.han', { han: closed })}
      {open === 0 && ` · ${closedOnly}`}
      {open > 0 && open < closed && ` · ${whenOpen} ${t('results.han', { han: open })}`}
    </span>
  );
}

function YakuList({ highlighted }: { readonly highlighted?: GuideYaku }): ReactNode {
  const { words } = useText();
  const guide = useGuideText();
  const names: Partial<Record<GuideYaku, string>> = guide.names;
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => {
    // Wait a frame, because the dialog opens only after its contents have mounted.
    const frame = requestAnimationFrame(() => current.current?.scrollIntoView({ block: 'center' }));
    return () => cancelAnimationFrame(frame);
  }, []);

  const renderEntry = (id: GuideYaku, line: string | null): ReactNode => (
    <li key={id} ref={id === highlighted ? current : null} aria-current={id === highlighted}>
      <header>
        <b>{names[id] ?? words.yakuName(YAKU[id])}</b>
        <YakuValue id={id} />
      </header>
      <p>{guide.yaku[id]}</p>
      {line && <Example line={line} />}
    </li>
  );
  return Object.entries(YAKU_EXAMPLES).map(([group, examples]) => (
    <section key={group}>
      <h3>{guide.groups[group as keyof typeof YAKU_EXAMPLES]}</h3>
      <ul className="entries">
        {Object.entries(examples).map(([id, line]) => renderEntry(id as GuideYaku, line))}
      </ul>
    </section>
  ));
}

function Glossary(): ReactNode {
  return (
    <ul className="entries">
      {Object.values(useGuideText().terms).map(([name, meaning]) => (
        <li key={name}>
          <b>{name}</b>
          <p>{meaning}</p>
        </li>
      ))}
    </ul>
  );
}

export function Guide({ topic, onTopic }: GuideProps): ReactNode {
  const { t } = useText();
  const guide = useGuideText();
  const close = (): void => onTopic(null);
  if (topic.page === 'term') {
    const [name, meaning] = guide.terms[topic.term];
    const page = topic.term === 'yaku' ? 'yaku' : 'howTo';
    return (
      <Dialog key="term" title={name} onClose={close}>
        <p>{meaning}</p>
        <Button onClick={() => onTopic({ page })}>{guide.pages[page]}</Button>
      </Dialog>
    );
  }
  return (
    <Dialog title={t('guide')} className="guide" onClose={close}>
      <nav className="chips">
        {PAGES.map((page) => (
          <Switch key={page} isOn={page === topic.page} onChange={() => onTopic({ page })}>
            {guide.pages[page]}
          </Switch>
        ))}
      </nav>
      <div key={topic.page} className="guide-page" tabIndex={0}>
        {topic.page === 'howTo' && <HowTo />}
        {topic.page === 'yaku' && (
          <YakuList highlighted={topic.yaku && guideEntryFor(topic.yaku)} />
        )}
        {topic.page === 'terms' && <Glossary />}
      </div>
    </Dialog>
  );
}
