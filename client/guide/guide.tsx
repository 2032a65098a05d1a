// The guide dialog: how to play, the tiles, the list of yaku, and the glossary.
import { useEffect, useRef, type ReactNode } from 'react';
import { YAKU } from '../../game/score/yaku';
import { parseTiles } from '../../game/tiles/notation';
import { Switch, Dialog, Button } from '../common/controls';
import { useText } from '../locales/text';
import { NumeralsSetting } from '../tiles/numerals-setting';
import { TileImage, TileRow } from '../tiles/tile';
import { TouchedTileName } from '../tiles/touched-name';
import { guideEn } from './en';
import { YAKU_EXAMPLES, guideEntryFor, type GuideYaku } from './examples';
import { guideJa } from './ja';
import { WithTerms, type GuideProps } from './terms';

const PAGES = ['howTo', 'tiles', 'yaku', 'terms'] as const;

function useGuideText(): typeof guideEn {
  return { en: guideEn, ja: guideJa }[useText().language];
}

function Example({ line }: { readonly line: string }): ReactNode {
  const [concealed, ...melds] = line.split('/')[0].split(',');
  const sets = [concealed, ...melds].flatMap((text) => text.match(/\w+/g)!.map(parseTiles));
  const winningSet = concealed.match(/\w+/g)!.length - 1;
  return (
    <div className="example">
      {sets.map((tiles, index) => (
        <TileRow
          key={index}
          tiles={tiles}
          winningAt={index === winningSet ? tiles.length - 1 : -1}
        />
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

const TILE_GROUPS = {
  man: 'm123456789',
  pin: 'p123456789',
  sou: 's123456789',
  winds: 'z1234',
  dragons: 'z567',
  redFives: 'm0p0s0',
};

function TileChart(): ReactNode {
  const { tileName } = useText();
  const { tiles, tilesIntro, numerals } = useGuideText();
  return (
    <div className="tile-chart">
      <p>{tilesIntro}</p>
      {Object.entries(TILE_GROUPS).map(([group, notation]) => {
        const [title, text] = tiles[group as keyof typeof TILE_GROUPS];
        return (
          <section key={group}>
            <h3>{title}</h3>
            <p className="muted">
              <WithTerms text={text} />
            </p>
            <ul>
              {parseTiles(notation).map((tile) => (
                <li key={tile}>
                  <TileImage tile={tile} />
                  <span aria-hidden>{tileName(tile)}</span>
                </li>
              ))}
            </ul>
          </section>
        );
      })}
      <h3>{numerals[0]}</h3>
      <p className="muted">{numerals[1]}</p>
      <NumeralsSetting />
    </div>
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
      {group === 'common' && <p className="muted">{guide.examplesNote}</p>}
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
        {topic.page === 'tiles' && <TileChart />}
        {topic.page === 'yaku' && (
          <YakuList highlighted={topic.yaku && guideEntryFor(topic.yaku)} />
        )}
        {topic.page === 'terms' && <Glossary />}
      </div>
      <TouchedTileName />
    </Dialog>
  );
}
