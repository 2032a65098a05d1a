import type { ReactNode } from 'react';
import { Page } from '../app/page';
import type { Route } from '../app/routes';
import { useText } from '../locales/text';
import './ladder.css';

export function LadderPage(_route: Route): ReactNode {
  const { t } = useText();
  return <Page title={t('ladder.title')} />;
}
