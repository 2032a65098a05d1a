// The route `#/ladder`: the list of ladders, one ladder, or one of its entrants.
import { useCallback, useState, type ReactNode } from 'react';
import { PendingPage } from '../app/page';
import type { Route } from '../app/routes';
import { Notice } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import { POLL_MILLISECONDS, loadLadder } from './api';
import { EntrantView } from './entrant-view';
import { LadderList } from './ladder-list';
import { LadderView } from './ladder-view';
import './ladder.css';

function OneLadder({ id, entrant }: { id: string; entrant: string | null }): ReactNode {
  const { t } = useText();
  const [changes, setChanges] = useState(0);
  const load = useCallback(async () => ({ ...(await loadLadder(id)), changes }), [id, changes]);
  const { value: ladder, problem } = useLoaded(load, (latest) =>
    latest.problem?.code === 'noLadder' ? null : POLL_MILLISECONDS,
  );
  if (!ladder || problem?.code === 'noLadder') return <PendingPage problem={problem} />;
  const props = { ladder, refresh: () => setChanges((count) => count + 1) };
  return (
    <>
      {entrant === null ? <LadderView {...props} /> : <EntrantView {...props} name={entrant} />}
      {problem && <Notice>{t('offline')}</Notice>}
    </>
  );
}

export function LadderPage({ id, query }: Route): ReactNode {
  return id ? <OneLadder id={id} entrant={query.get('entrant')} /> : <LadderList />;
}
