import type { ReactNode } from 'react';
import { tilesOfSet } from '../../game/score/calculate';
import type { Score } from '../../game/score/score';
import { YAKU, type ScoredYaku } from '../../game/score/yaku';
import { GuideLink } from '../guide/terms';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';

function FuSum({ score: { fuParts, fu } }: { readonly score: Score }): ReactNode {
  const { words } = useText();
  const sum = fuParts.reduce((total, part) => total + part.fu, 0);
  return (
    <p className="fu wrap-row muted">
      <span className="caption">{words.labels.fu}</span>
      {fuParts.map(({ reason, set, fu }, index) => (
        <span key={index}>
          {index > 0 && '+ '}
          {reason === 'set' ? words.setName(set!) : words.fuReasons[reason]}
          {set && <TileRow tiles={tilesOfSet(set).slice(0, 1)} />} {fu}
        </span>
      ))}
      {fuParts.length > 1 && <span>= {sum === fu ? sum : `${sum} → ${fu}`}</span>}
    </p>
  );
}

interface YakuLine extends ScoredYaku {
  readonly isNorth?: boolean;
}

/** The score counts extracted Norths as dora, but players expect them on a separate line. */
export function yakuLines({ yaku }: Score, norths: number): YakuLine[] {
  return yaku.flatMap((line): YakuLine[] => {
    if (line.id !== 'dora') return [line];
    const parts = [
      { ...line, han: line.han - norths },
      { ...line, han: norths, isNorth: true },
    ];
    return parts.filter(({ han }) => han > 0);
  });
}

interface Props {
  readonly score: Score;
  readonly norths: number;
  /** During the win animation, later items are hidden but keep their space. */
  readonly yakuShown?: number;
  readonly isValueShown?: boolean;
}

/** The yaku, the fu and the points of one win. */
export function ScoreDetails(props: Props): ReactNode {
  const { score, norths, yakuShown = Infinity, isValueShown = true } = props;
  const { t, words } = useText();
  const { limit, yakuman, payment } = score;
  return (
    <div className="score-details">
      <ul className="yaku">
        {yakuLines(score, norths).map(({ id, han, yakuman, isNorth }, index) => (
          <li key={index} data-pending={index >= yakuShown}>
            <GuideLink topic={{ page: 'yaku', yaku: id }}>
              {isNorth ? t('results.norths') : words.yakuName(YAKU[id])}
            </GuideLink>
            <em>{yakuman > 0 ? words.yakuman(yakuman) : t('results.han', { han })}</em>
          </li>
        ))}
      </ul>
      <div data-pending={!isValueShown}>
        {yakuman === 0 && <FuSum score={score} />}
        <p className="value wrap-row">
          {limit && (
            <b className="limit" data-limit={limit}>
              {yakuman > 0 ? words.yakuman(yakuman) : words.limits[limit]}
            </b>
          )}
          {yakuman === 0 && (
            <GuideLink topic={{ page: 'term', term: 'han' }}>
              {words.hanAndFu(score.han, score.fu)}
            </GuideLink>
          )}
          <strong>{words.points(score.points)}</strong>
          {payment.fromDiscarder === 0 && (
            <small>{words.tsumo(payment.fromEachNonDealer, payment.fromDealer)}</small>
          )}
        </p>
      </div>
    </div>
  );
}
