import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useText } from '../locales/text';
import type { Scene } from '../table/scene';
import { Ranking } from './ranking';
import { RoundEnd } from './round-end';

interface Props {
  readonly scene: Scene;
  /** The buttons and links at its foot. */
  readonly children: ReactNode;
}

/** A round's result or the final ranking. It covers the table, and can be put aside. */
export function Ending({ scene, children }: Props): ReactNode {
  const { t, roundName } = useText();
  const [isAside, setIsAside] = useState(false);
  const { table } = scene;
  const isOver = table.step === 'over';
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { activeElement } = document;
    if (isOver && (activeElement === document.body || activeElement?.closest('.hand'))) {
      body.current!.focus({ preventScroll: true });
    }
  }, [isOver]);

  const title = isOver ? t('results.final') : t(`endings.${table.result!.reason}`);
  return (
    <section className="ending" role="dialog" aria-label={title} data-aside={isAside}>
      <div ref={body} className="ending-body" tabIndex={0} hidden={isAside}>
        <header>
          <h2>{title}</h2>
          {!isOver && <span>{roundName(table)}</span>}
        </header>
        {isOver ? <Ranking scene={scene} /> : <RoundEnd scene={scene} />}
      </div>
      <footer>
        <button type="button" className="button" onClick={() => setIsAside(!isAside)}>
          {t(isAside ? 'results.showResult' : 'results.showTable')}
        </button>
        {children}
      </footer>
    </section>
  );
}
