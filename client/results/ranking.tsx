import { useState, type ReactNode } from 'react';
import type { GameLuck } from '../../analysis/luck/luck';
import { finalOutcome } from '../../game/engine/outcome';
import { firstRound, type Seat } from '../../game/engine/state';
import { Switch } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { GuideLink } from '../guide/terms';
import { formatSigned, formatPoints, useText } from '../locales/text';
import { isSameRound, type TableModel, type TableModelProps } from '../table/model';
import { LineGraph } from './line-graph';
import { RankingNotes } from './ranking-notes';

const SIZE = [400, 150] as const;

interface Props extends TableModelProps {
  readonly finalScores: readonly number[];
  readonly luck?: GameLuck | null;
}

function LuckGraph({ model: { rounds }, luck }: { model: TableModel; luck: GameLuck }): ReactNode {
  const { t, roundSign } = useText();
  const cumulativeLuck = (seat: Seat, count: number): number =>
    luck.rounds.slice(0, count).reduce((sum, round) => sum + round[seat], 0);
  const labels = ['', ...rounds.map(roundSign)];
  const series = luck.total.map((_, seat) => labels.map((_, count) => cumulativeLuck(seat, count)));
  return (
    <LineGraph
      title={t('results.luckGraph')}
      size={SIZE}
      range={[Math.min(-0.1, ...series.flat()), Math.max(0.1, ...series.flat())]}
      format={(value) => formatSigned(value, 2)}
      {...{ series, labels }}
    />
  );
}

/** Plots each seat's score after each round or, if available and selected, its cumulative luck. */
function ScoreGraph({ model, finalScores, luck }: Props): ReactNode {
  const { t, roundSign } = useText();
  const [showsLuck, setShowsLuck] = useState(false);
  const opening = firstRound(model.table.rules);
  const points = [
    ...(isSameRound(model.rounds[0], opening) ? [{ label: '', scores: opening.scores }] : []),
    ...model.rounds.flatMap(({ result, ...round }) =>
      result
        ? { label: roundSign(round), scores: result.isLast ? finalScores : result.scores }
        : [],
    ),
  ];
  if (points.length < 2) return null;

  const series = finalScores.map((_, seat) => points.map(({ scores }) => scores[seat]));
  return (
    <div className="score-graph">
      {luck && (
        <div className="chips">
          <Switch isOn={!showsLuck} onChange={() => setShowsLuck(false)}>
            {t('results.score')}
          </Switch>
          <Switch isOn={showsLuck} onChange={() => setShowsLuck(true)}>
            {t('results.luck')}
          </Switch>
        </div>
      )}
      {luck && showsLuck ? (
        <LuckGraph model={model} luck={luck} />
      ) : (
        <LineGraph
          title={t('results.graph')}
          size={SIZE}
          series={series}
          // The margin keeps the range from being empty in a game without payments.
          range={[Math.min(...series.flat()), Math.max(...series.flat()) + 1000]}
          format={formatPoints}
          labels={points.map(({ label }) => label)}
        />
      )}
    </div>
  );
}

const noLuck = async (): Promise<null> => null;

export function Ranking({ model }: TableModelProps): ReactNode {
  const { t } = useText();
  const { scores, ranks, results } = finalOutcome(model.table);
  const luck = useLoaded(model.loadLuck ?? noLuck).value;
  const seats = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return (
    <div className="ranking grid-stack">
      <table>
        <thead>
          <tr>
            <th>{t('results.rank')}</th>
            <th>{t('results.player')}</th>
            <th>{t('results.score')}</th>
            <th>{t('results.withUma')}</th>
            {luck && (
              <th>
                <GuideLink topic={{ page: 'term', term: 'luck' }}>{t('results.luck')}</GuideLink>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {seats.map((seat) => (
            <tr key={seat} data-rank={ranks[seat]}>
              <td>{ranks[seat]}</td>
              <td className="truncate">
                <svg className="series-key" viewBox="0 0 22 6" aria-hidden>
                  <path className="series" data-seat={seat} d="M1 3h20" />
                </svg>
                <bdi>{model.people[seat].name}</bdi>
              </td>
              <td>{formatPoints(scores[seat])}</td>
              <td data-sign={Math.sign(results[seat])}>{formatSigned(results[seat], 1)}</td>
              {luck && <td>{formatSigned(luck.total[seat], 2)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <RankingNotes model={model} />
      <ScoreGraph model={model} finalScores={scores} luck={luck} />
    </div>
  );
}
