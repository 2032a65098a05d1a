import type { ReactNode } from 'react';
import { tilesOfSet } from '../../game/score/groups';
import type { Score } from '../../game/score/score';
import { sizeText } from '../../game/score/words';
import { YAKU } from '../../game/score/yaku';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';

function FuSum({ score: { fuParts, fu } }: { readonly score: Score }): ReactNode {
  const { words } = useText();
  const sum = fuParts.reduce((total, part) => total + part.fu, 0);
  return (
    <p className="fu">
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

/** The yaku, the fu and the points of one win. */
export function ScoreDetails({ score }: { readonly score: Score }): ReactNode {
  const { t, words } = useText();
  const { fromDiscarder, fromEachNonDealer, fromDealer } = score.payment;
  return (
    <div className="score-details">
      <ul className="yaku">
        {score.yaku.map(({ id, han, yakuman }) => (
          <li key={id}>
            <span>{words.yakuName(YAKU[id])}</span>
            <span>{yakuman > 0 ? words.yakuman(yakuman) : t('results.han', { han })}</span>
          </li>
        ))}
      </ul>
      {score.yakuman === 0 && <FuSum score={score} />}
      <p className="value">
        <span>{sizeText(score, words)}</span>
        <strong>{words.points(score.points)}</strong>
        {fromDiscarder === 0 && <small>{words.tsumo(fromEachNonDealer, fromDealer)}</small>}
      </p>
    </div>
  );
}
