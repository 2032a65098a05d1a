import { FileUp } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Page } from '../app/page';
import { LINKS, navigate } from '../app/routes';
import { Problem } from '../common/controls';
import { useTask } from '../common/hooks';
import { useText } from '../locales/text';
import { KeptRecords } from './kept-records';
import { keepRecord } from './shelf';

/** Takes a record that is chosen, dropped anywhere on the page, or pasted. */
export function OpenRecord(): ReactNode {
  const { t } = useText();
  const [pasted, setPasted] = useState('');
  const { run, problem } = useTask();
  const open = (source: Blob | string | undefined): void => {
    if (!source) return;
    run(async () => {
      const { pack, transcriptOf } = await import('./records');
      const packed = await pack(source);
      navigate(LINKS.keptReplay(await keepRecord(packed, transcriptOf(packed))));
    });
  };

  const receive = useEffectEvent((event: Event, data: DataTransfer | null) => {
    const isTyping = event.target instanceof HTMLTextAreaElement && !data?.files.length;
    if (isTyping) return;
    event.preventDefault();
    open(data?.files[0] ?? data?.getData('text'));
  });
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('dragover', (event) => event.preventDefault(), { signal });
    window.addEventListener('drop', (event) => receive(event, event.dataTransfer), { signal });
    window.addEventListener('paste', (event) => receive(event, event.clipboardData), { signal });
    return () => listening.abort();
  }, []);

  return (
    <Page title={t('nav.replay')}>
      <p className="lead">{t('replay.formats')}</p>
      {problem && <Problem title={t('replay.unreadable')} cause={problem} />}
      <div className="columns">
        <label className="card drop-zone">
          <FileUp aria-hidden />
          <strong>{t('replay.drop')}</strong>
          <span className="button">{t('replay.choose')}</span>
          <input
            type="file"
            className="unseen"
            onChange={({ target }) => {
              open(target.files?.[0]);
              // Otherwise the same file, once mended, could not be chosen again.
              target.value = '';
            }}
          />
        </label>
        <form
          className="card"
          onSubmit={(event) => {
            event.preventDefault();
            open(pasted);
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
      <KeptRecords />
    </Page>
  );
}
