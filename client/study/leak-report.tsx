// The results of a study: the cost by category, its trend, and the worst examples.
import { cumsum } from 'd3-array';
import { useState, type ReactNode } from 'react';
import type { Leaks } from '../../analysis/review/leaks';
import type { Category } from '../../analysis/review/mistakes';
import { WithTerms } from '../guide/terms';
import { useText } from '../locales/text';
import { LineGraph } from '../results/line-graph';
import { ExampleCard } from './example-card';
import type { GameSource } from './sources';
import type { StudyState } from './study';

interface Props {
  readonly leaks: Leaks<GameSource>;
  readonly selected: Category;
}

function Categories({
  leaks,
  selected,
  onSelect,
}: Props & { onSelect(name: Category): void }): ReactNode {
  const { t } = useText();
  const { categories, seats } = leaks;
  return (
    <section className="card categories" aria-label={t('study.byCategory')}>
      <h2 className="flex-row">
        {t('study.byCategory')}
        <small className="muted">{t('study.perGame')}</small>
      </h2>
      {categories.map(({ name, decisions, cost }) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === selected}
          disabled={decisions === 0}
          onClick={() => onSelect(name)}
        >
          <span>
            {t(`study.categories.${name}`)} <small>{t('study.times', { times: decisions })}</small>
          </span>
          <b>{(cost / seats).toFixed(3)}</b>
          <i style={{ width: `${(100 * cost) / (categories[0].cost || 1)}%` }} />
        </button>
      ))}
    </section>
  );
}

function Trend({ leaks: { trend, change }, selected }: Props): ReactNode {
  const { t } = useText();
  if (trend.length < 2) return null;
  const totals = trend.map(({ cost }) => cost);
  const direction = change && change.after < change.before ? 'fell' : 'rose';
  return (
    <section className="card trend" aria-label={t('study.trend')}>
      <h2>{t('study.trend')}</h2>
      <p className="wrap-row">
        <span data-series={0}>{t('study.allCategories')}</span>
        <span data-series={1}>{t(`study.categories.${selected}`)}</span>
      </p>
      <LineGraph
        title={t('study.trendAxes')}
        size={[400, 170]}
        series={[totals, trend.map(({ categories }) => categories[selected])]}
        range={[0, Math.max(...totals) || 1]}
        format={String}
        labels={Array.from(
          cumsum(trend, ({ games }) => games),
          String,
        )}
      />
      <p className="muted">
        {t('study.trendAxes')}{' '}
        {change &&
          t(`study.change.${change.isSignificant ? direction : 'unclear'}`, {
            before: change.before.toFixed(3),
            after: change.after.toFixed(3),
          })}
      </p>
    </section>
  );
}

export function LeakSummary({ leaks, reviewer }: StudyState): ReactNode {
  const { t } = useText();
  const { agreed, decisions, seats, categories } = leaks;
  const cost = (leaks.cost / seats).toFixed(2);
  return (
    <p>
      {leaks.cost > 0 && (
        <strong>
          {t('study.largest', { name: t(`study.categories.${categories[0].name}`) })}{' '}
        </strong>
      )}
      {t('study.agreement', { reviewer: reviewer ?? 'NeuralBot', agreed, decisions })}{' '}
      {reviewer ? t('study.ownCost', { cost }) : <WithTerms text={t('study.cost', { cost })} />}
    </p>
  );
}

export function LeakReport({ leaks }: Pick<Props, 'leaks'>): ReactNode {
  const { t } = useText();
  const [chosen, setChosen] = useState<Category>();
  const { name: selected, examples } =
    leaks.categories.find(({ name }) => name === chosen) ?? leaks.categories[0];
  const title = t('study.worst', { name: t(`study.categories.${selected}`) });
  return (
    <>
      <div className="columns">
        <Categories {...{ leaks, selected }} onSelect={setChosen} />
        <Trend {...{ leaks, selected }} />
      </div>
      {examples.length > 0 && <h2>{title}</h2>}
      <ol className="columns" aria-label={title}>
        {examples.map((example) => (
          <ExampleCard
            key={[example.source.label, example.view.seat, example.round, example.event].join()}
            example={example}
          />
        ))}
      </ol>
    </>
  );
}
