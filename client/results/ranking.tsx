import type { ReactNode } from 'react';
import { finalOutcome } from '../../game/engine/outcome';
import { useLoaded } from '../common/hooks';
import { GuideLink } from '../guide/terms';
import { changeText, scoreText } from '../locales/numbers';
import { useText } from '../locales/text';
import type { Scene } from '../table/scene';
import { ScoreGraph, SeriesKey } from './score-graph';

const noLuck = async (): Promise<null> => null;

export function Ranking({ scene }: { readonly scene: Scene }): ReactNode {
  const { t } = useText();
  const { scores, ranks, results } = finalOutcome(scene.table);
  const luck = useLoaded(scene.loadLuck ?? noLuck).value;
  const seats = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return (
    <div className="ranking">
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
              <td>
                <SeriesKey seat={seat} />
                <bdi>{scene.people[seat].name}</bdi>
              </td>
              <td>{scoreText(scores[seat])}</td>
              <td data-sign={Math.sign(results[seat])}>{changeText(results[seat], 1)}</td>
              {luck && <td>{changeText(luck.total[seat], 2)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <ScoreGraph scene={scene} finalScores={scores} luck={luck} />
    </div>
  );
}
