import './app/no-eval';
import { createRoot } from 'react-dom/client';
import { App } from './app/app';

createRoot(document.getElementById('app')!).render(<App />);
