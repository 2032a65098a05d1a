import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { Button } from '../common/controls';
import { GuideButton } from '../guide/terms';
import { useText } from '../locales/text';
import type { TableModelProps } from '../table/model';
import { Ranking } from './ranking';
import { RoundResult, useWinAnimation } from './round-result';

/** The number of spark particles for each limit hand. */
const SPARKS = { mangan: 10, haneman: 16, baiman: 24, sanbaiman: 32, yakuman: 48 };

function renderSpark(_: unknown, index: number): ReactNode {
  const style = { '--index': index, '--reach': (index * 7) % 5 } as CSSProperties;
  return <i key={index} style={style} />;
}

interface Props extends TableModelProps {
  /** The buttons and links in the footer. */
  readonly children: ReactNode;
}

/** A round's result or the final ranking. It covers the table, and can be minimised. */
export function ResultDialog({ model, children }: Props): ReactNode {
  const { t, roundName } = useText();
  const [isMinimised, setIsMinimised] = useState(false);
  const { table } = model;
  const isOver = table.step === 'over';
  const winners = isOver ? [] : table.result!.winners;
  const animation = useWinAnimation(winners);
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { activeElement } = document;
    if (isOver && (activeElement === document.body || activeElement?.closest('.hand'))) {
      body.current!.focus({ preventScroll: true });
    }
  }, [isOver]);

  const title = isOver ? t('results.final') : t(`endings.${table.result!.reason}`);
  const biggest = winners.toSorted((a, b) => b.score.points - a.score.points)[0];
  const limit = animation.isValueShown ? biggest?.score.limit : null;
  const isAnimating = animation.payments !== 'done';
  const toggleLabel = isMinimised ? 'results.showResult' : 'results.showTable';
  return (
    <section
      className="ending"
      role="dialog"
      aria-label={title}
      data-minimised={isMinimised}
      data-limit={limit}
      data-winners={winners.length}
    >
      <div
        ref={body}
        className="ending-body grid-stack"
        tabIndex={0}
        hidden={isMinimised}
        onClick={animation.skip}
      >
        <header>
          <h2>{title}</h2>
          {!isOver && <span>{roundName(table)}</span>}
        </header>
        {isOver ? <Ranking model={model} /> : <RoundResult model={model} animation={animation} />}
      </div>
      {limit && isAnimating && (
        <div className="sparks">{Array.from({ length: SPARKS[limit] }, renderSpark)}</div>
      )}
      <footer className="wrap-row">
        <Button onClick={isAnimating ? animation.skip : () => setIsMinimised(!isMinimised)}>
          {t(isAnimating ? 'results.skip' : toggleLabel)}
        </Button>
        {!isOver && !isMinimised && <GuideButton page="yaku" />}
        {!isMinimised && <span className="spacer" />}
        {children}
      </footer>
    </section>
  );
}
