// The pages that a first game does not need. They form a chunk that is downloaded on demand.
import type { ReactNode } from 'react';
import { CalculatorPage } from '../calculator/calculator-page';
import { ImportKeyPage } from '../identity/import-page';
import { LadderPage } from '../ladder/ladder-page';
import { GamesPage } from '../lobby/games-page';
import { lazyEn, lazyJa } from '../locales/lazy';
import { TEXTS } from '../locales/text';
import { OpenRecord } from '../replay/open-record';
import { MatchReplayPage, StoredReplayPage } from '../replay/replay-page';
import { studyErrorsJa } from '../study/errors-ja';
import { StudyPage } from '../study/study-page';
import { TerminalPage } from '../terminal/terminal-page';
import type { Route } from './routes';

TEXTS.en.add(lazyEn);
TEXTS.ja.add(lazyJa, studyErrorsJa);

export function LazyRoute(route: Route): ReactNode {
  const { page, id, query, search } = route;
  if (page === 'calculator') return <CalculatorPage search={search} />;
  if (page === 'games') return <GamesPage />;
  if (page === 'ladder') return <LadderPage {...route} />;
  if (page === 'study') return <StudyPage {...route} />;
  if (page === 'player') return <ImportKeyPage {...route} />;
  if (page === 'terminal') return <TerminalPage {...route} />;
  if (id) return <MatchReplayPage id={id} query={query} />;
  // A link that has a position but no record was cut short, which that page explains.
  if (['record', 'data', 'round'].some((name) => query.has(name))) {
    return <StoredReplayPage query={query} />;
  }
  return <OpenRecord />;
}
