import { useEffect, type ReactNode } from 'react';
import { AdviserContext, type AdviceService } from '../advice/adviser';
import { useLoaded } from '../common/hooks';
import { Root } from '../common/root';
import { followOtherTabs } from '../identity/player';
import { SignedOutNotice } from '../lobby/identity';
import { HomePage } from '../lobby/home-page';
import { OwnGamesProvider } from '../lobby/own-games';
import { RoomPage } from '../lobby/room-page';
import { clientError } from '../locales/errors';
import { useText } from '../locales/text';
import { PendingPage } from './page';
import './pages.css';
import '../lobby/lobby.css';
import { useRoute, type Route } from './routes';

const LAZY_PAGES = ['replay', 'calculator', 'games', 'player', 'ladder', 'study'];

const loadLazyPages = (): Promise<typeof import('./lazy-pages')> => import('./lazy-pages');

function LazyPage(route: Route): ReactNode {
  const { value: pages, problem } = useLoaded(loadLazyPages);
  if (!pages) return <PendingPage problem={problem} />;
  return <pages.LazyRoute key={route.visit} {...route} />;
}

function CurrentPage(route: Route): ReactNode {
  const { t, language } = useText();
  const { page, id, visit } = route;
  useEffect(() => {
    document.documentElement.lang = language;
    document.title = t('brand');
  }, [language, t]);

  if (page === 'room' && id) return <RoomPage key={visit} id={id} />;
  const isLazy = LAZY_PAGES.includes(page) || (page === 'terminal' && id);
  return isLazy ? <LazyPage {...route} /> : <HomePage />;
}

const loadAdviser = (): Promise<AdviceService> =>
  import('../advice/worker-adviser').then(
    ({ workerAdviser }) => workerAdviser,
    () => Promise.reject(clientError('botNotLoaded')),
  );

const lazyAdviser: AdviceService = {
  advise: async (view) => (await loadAdviser()).advise(view),
  review: async (transcript, seat) => (await loadAdviser()).review(transcript, seat),
};

followOtherTabs();

export function App(): ReactNode {
  const route = useRoute();
  return (
    <Root kind="app">
      <AdviserContext value={lazyAdviser}>
        <OwnGamesProvider route={route}>
          <CurrentPage {...route} />
          <SignedOutNotice />
        </OwnGamesProvider>
      </AdviserContext>
    </Root>
  );
}
