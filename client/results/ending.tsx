import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { Button } from '../common/elements';
import { GuideButton } from '../guide/terms';
import { useText } from '../locales/text';
import type { SceneProps } from '../table/scene';
import { useCeremony } from './ceremony';
import { Payments } from './payments';
import { Ranking } from './ranking';
import { RoundEnd } from './round-end';

/** How many sparks greet a hand of each limit. */
const SPARKS = { mangan: 10, haneman: 16, baiman: 24, sanbaiman: 32, yakuman: 48 };

function Sparks({ count }: { readonly count: number }): ReactNode {
  return (
    <div className="sparks">
      {Array.from({ length: count }, (_, index) => (
        <i key={index} style={{ '--index': index, '--reach': (index * 7) % 5 } as CSSProperties} />
      ))}
    </div>
  );
}

interface Props extends SceneProps {
  /** The buttons and links at its foot. */
  readonly children: ReactNode;
}

/** A round's result or the final ranking. It covers the table, and can be put aside. */
export function Ending({ scene, children }: Props): ReactNode {
  const { t, roundName } = useText();
  const [isAside, setIsAside] = useState(false);
  const { table } = scene;
  const isOver = table.step === 'over';
  const winners = isOver ? [] : table.result!.winners;
  const ceremony = useCeremony(winners);
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { activeElement } = document;
    if (isOver && (activeElement === document.body || activeElement?.closest('.hand'))) {
      body.current!.focus({ preventScroll: true });
    }
  }, [isOver]);

  const title = isOver ? t('results.final') : t(`endings.${table.result!.reason}`);
  const biggest = winners.toSorted((a, b) => b.score.points - a.score.points)[0];
  const limit = ceremony.isValueShown ? biggest?.score.limit : null;
  const isTelling = ceremony.payments !== 'done';
  return (
    <section
      className="ending"
      role="dialog"
      aria-label={title}
      data-aside={isAside}
      data-limit={limit}
      data-winners={winners.length}
    >
      <div ref={body} className="ending-body" tabIndex={0} hidden={isAside} onClick={ceremony.skip}>
        <header>
          <h2>{title}</h2>
          {!isOver && <span>{roundName(table)}</span>}
        </header>
        {isOver ? (
          <Ranking scene={scene} />
        ) : (
          <>
            <RoundEnd scene={scene} ceremony={ceremony} />
            <Payments scene={scene} progress={ceremony.payments} />
          </>
        )}
      </div>
      {limit && isTelling && <Sparks count={SPARKS[limit]} />}
      <footer>
        <Button onClick={isTelling ? ceremony.skip : () => setIsAside(!isAside)}>
          {t(isTelling ? 'results.skip' : isAside ? 'results.showResult' : 'results.showTable')}
        </Button>
        {!isOver && !isAside && <GuideButton page="yaku" />}
        <span className="spacer" />
        {children}
      </footer>
    </section>
  );
}
