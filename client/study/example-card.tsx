import type { ReactNode } from 'react';
import type { Example } from '../../analysis/review/leaks';
import { adviceFor, comparisonOf } from '../../analysis/review/mistakes';
import { formatPositionLine, turnOf } from '../../records/position/write-line';
import { VerdictText } from '../advice/explanations';
import { ActionName, ReasonStats } from '../advice/options';
import { LINKS, navigate } from '../app/routes';
import { PositionTable } from '../calculator/position';
import { Button, Problem } from '../common/controls';
import { useTask } from '../common/hooks';
import { formatSigned, useText } from '../locales/text';
import { Melds } from '../tiles/melds';
import { OwnHand } from './own-hand';
import type { GameSource } from './sources';

export function SourceLabel({ label }: Pick<GameSource, 'label'>): ReactNode {
  const { language } = useText();
  const style = { dateStyle: 'medium', timeStyle: 'short' } as const;
  return (
    <bdi>{typeof label === 'string' ? label : new Date(label).toLocaleString(language, style)}</bdi>
  );
}

/** One mistake, with links to its place in the replay and to its position in the calculator. */
export function ExampleCard({ example }: { readonly example: Example<GameSource> }): ReactNode {
  const { t, roundName } = useText();
  const { run, problem } = useTask();
  const { source, view, round, event, played, chosen, cost, repeats } = example;
  const comparison = comparisonOf(example);
  const position = `round=${round}&step=${event - 1}&seat=${view.seat}&review=1`;
  const choices = [
    ['advice.played', played],
    ['advice.grades.best', chosen],
  ] as const;
  return (
    <li className="card mistake">
      <h3 className="wrap-row">
        {roundName(view.table)} · {t('calculator.turn', { turn: turnOf(view) })}
        <b>{formatSigned(-cost, 3)}</b>
      </h3>
      <OwnHand view={view} />
      <Melds table={view.table} seat={view.seat} />
      {comparison && <VerdictText comparison={comparison} />}
      <dl>
        {choices.map(([label, action]) => (
          <div key={label}>
            <dt>{t(label)}</dt>
            <dd>
              <ActionName action={action} />
              <ReasonStats reason={adviceFor(example, action).reason} />
            </dd>
          </div>
        ))}
      </dl>
      {repeats.length > 0 && (
        <p className="muted">{t('study.repeats', { times: repeats.length + 1 })}</p>
      )}
      <details>
        <summary>{t('study.showTable')}</summary>
        <PositionTable view={view} />
      </details>
      {problem && <Problem cause={problem} />}
      <p className="wrap-row">
        <Button onClick={() => run(async () => navigate(await source.linkAt(position)))}>
          {t('study.replay')}
        </Button>
        <a className="button" href={LINKS.position(formatPositionLine(view))}>
          {t('study.analyse')}
        </a>
        <small className="muted">
          <SourceLabel label={source.label} />
        </small>
      </p>
    </li>
  );
}
