import { useEffect, type ReactNode } from 'react';
import { AdviserContext } from '../advice/adviser';
import { workerAdviser } from '../advice/worker-adviser';
import { useLoaded } from '../common/hooks';
import { Root } from '../common/root';
import { HomePage } from '../lobby/home-page';
import { RoomPage } from '../lobby/room-page';
import { useText } from '../locales/text';
import { Waiting } from './page';
import './pages.css';
import { useRoute, type Route } from './routes';

const loadOtherPages = (): Promise<typeof import('./other-pages')> => import('./other-pages');

function LoadedPage(route: Route): ReactNode {
  const { value: pages, problem } = useLoaded(loadOtherPages);
  return pages ? <pages.OtherPage key={route.visit} {...route} /> : <Waiting problem={problem} />;
}

function CurrentPage(): ReactNode {
  const { t, language } = useText();
  const route = useRoute();
  const { page, id, visit } = route;
  useEffect(() => {
    document.documentElement.lang = language;
    document.title = t('brand');
  }, [language, t]);

  if (page === 'room' && id) return <RoomPage key={visit} id={id} />;
  const isOther = page === 'replay' || page === 'calculator' || (page === 'terminal' && id);
  return isOther ? <LoadedPage {...route} /> : <HomePage />;
}

export function App(): ReactNode {
  return (
    <Root kind="app">
      <AdviserContext value={workerAdviser}>
        <CurrentPage />
      </AdviserContext>
    </Root>
  );
}
