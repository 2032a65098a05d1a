import './app/no-eval';
import { createRoot } from 'react-dom/client';
import { App } from './app/app';

// A lazily loaded chunk that fails to download is reported like any other network failure.
addEventListener('vite:preloadError', ({ payload }) =>
  Object.assign(payload, { code: 'unreachable' }),
);

createRoot(document.getElementById('app')!).render(<App />);
