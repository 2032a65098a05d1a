import { FileUp } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Page } from '../app/page';
import { Problem } from '../common/controls';
import { useTask, useWindowEvent } from '../common/hooks';
import { useText } from '../locales/text';
import { FileInput } from './file-input';
import { ArchiveList, storeAndOpen, withNextPage, StoredRecords, type Archive } from './game-lists';

/** Kept outside the component, so that the list is still there on return from a game. */
let lastArchive: Archive | null = null;

/** Opens records and archives that are selected, dropped anywhere on the page, or pasted. */
export function OpenRecord(): ReactNode {
  const { t } = useText();
  const [pasted, setPasted] = useState('');
  const { run, problem, isBusy } = useTask();
  const [archive, setArchive] = useState(lastArchive);
  const list = useRef<HTMLDivElement>(null);
  const show = (next: Archive | null): void => setArchive((lastArchive = next));
  const open = (files: readonly File[]): void => {
    if (files.length === 0) return;
    run(async () => {
      show(null);
      const { readGames } = await import('./records');
      const found = await withNextPage({ games: [], copies: 0, unread: await readGames(files) });
      if (found.games.length === 1) return storeAndOpen(found.games[0]);
      flushSync(() => show(found));
      list.current?.scrollIntoView();
    });
  };
  const showMore = async (shown: Archive): Promise<void> => {
    const next = await withNextPage(shown);
    // Other files may have been opened meanwhile.
    if (lastArchive === shown) show(next);
  };
  const openText = (text = ''): void => open(text ? [new File([text], '')] : []);

  const receive = (event: Event, data: DataTransfer | null): void => {
    const isTyping = event.target instanceof HTMLTextAreaElement && !data?.files.length;
    if (isTyping) return;
    event.preventDefault();
    if (data?.files.length) open([...data.files]);
    else openText(data?.getData('text'));
  };
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event) => receive(event, event.dataTransfer));
  useWindowEvent('paste', (event) => receive(event, event.clipboardData));

  return (
    <Page title={t('nav.replay')}>
      <p className="lead">{t('replay.formats')}</p>
      {problem && <Problem title={t('replay.unreadable')} cause={problem} />}
      <div className="columns">
        <label className="card drop-zone">
          <FileUp aria-hidden />
          <strong>{t('replay.drop')}</strong>
          <span className="button">{t('replay.choose')}</span>
          <FileInput onFiles={open} />
        </label>
        <form
          className="card"
          onSubmit={(event) => {
            event.preventDefault();
            openText(pasted);
          }}
        >
          <label className="field">
            <span>{t('replay.paste')}</span>
            <textarea
              rows={6}
              required
              spellCheck={false}
              value={pasted}
              onChange={({ target }) => setPasted(target.value)}
            />
          </label>
          <button className="button primary">{t('replay.open')}</button>
        </form>
      </div>
      {archive && (
        <div ref={list}>
          <ArchiveList {...{ archive, isBusy }} onMore={() => run(() => showMore(archive))} />
        </div>
      )}
      <StoredRecords />
    </Page>
  );
}
