// Displays a calculation with tile images. It has the same content as `riichi calc`.
import type { ReactNode } from 'react';
import type { Ukeire } from '../../game/hand/analysis';
import { isPartialHand, type Calculation, type ScoredWait } from '../../game/score/calculate';
import { groupsOf } from '../../game/score/groups';
import type { Win } from '../../game/score/win';
import { formatHandValue } from '../../game/score/words';
import { YAKU } from '../../game/score/yaku';
import type { Tile } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { ScoreDetails } from '../results/score-details';
import { TileImage, TileRow } from '../tiles/tile';

interface Props {
  readonly hand: Win;
  readonly result: Calculation;
}

interface WaitRowsProps {
  readonly waits: readonly ScoredWait[];
  readonly norths: number;
}

function WaitRows({ waits, norths }: WaitRowsProps): ReactNode {
  const { t, words } = useText();
  return waits.map(({ kind, unseen, score, lacksYaku }) => (
    <details key={kind} className="wait-row">
      <summary>
        <TileImage tile={kind} />
        <span className="muted">{words.tiles(unseen)}</span>
        {score ? (
          <span>
            <strong>{words.points(score.points)}</strong> {formatHandValue(score, words)}
            <small>{score.yaku.map(({ id }) => words.yakuName(YAKU[id])).join(t('comma'))}</small>
          </span>
        ) : (
          lacksYaku && words.noYaku
        )}
      </summary>
      {score && <ScoreDetails score={score} norths={norths} />}
    </details>
  ));
}

interface DiscardRowProps {
  readonly tile: Tile;
  readonly children: ReactNode;
}

function DiscardRow({ tile, children }: DiscardRowProps): ReactNode {
  const { words } = useText();
  return (
    <div className="option">
      <span className="discard-head">
        {words.labels.discard} <TileImage tile={tile} />
      </span>
      <div>{children}</div>
    </div>
  );
}

function UsefulTiles({ ukeire: { useful, total } }: { readonly ukeire: Ukeire }): ReactNode {
  const { words } = useText();
  return (
    <div className="useful">
      <span className="muted">
        {words.labels.useful}: {words.tiles(total)}
      </span>
      <TileRow tiles={useful.map(({ kind }) => kind)} />
    </div>
  );
}

export function CalculationResult({ hand, result }: Props): ReactNode {
  const { t, words } = useText();
  const tenpai = isPartialHand(hand) ? (
    <h2>{words.shortTenpai}</h2>
  ) : (
    <h2>
      {t('results.tenpai')}{' '}
      <small>{t(hand.tsumo ? 'calculator.forTsumo' : 'calculator.forRon')}</small>
    </h2>
  );
  switch (result.kind) {
    case 'win':
      return (
        <>
          <h2>
            {t(hand.tsumo ? 'actions.tsumo' : 'actions.ron')}{' '}
            <small>{words.waits[result.score.shape.wait]}</small>
          </h2>
          <div className="sets">
            {groupsOf(hand, result.score).map((tiles, index) => (
              <TileRow key={index} tiles={tiles} />
            ))}
          </div>
          <ScoreDetails score={result.score} norths={hand.norths} />
        </>
      );
    case 'noYaku':
      return <h2>{words.completeWithoutYaku}</h2>;
    case 'complete':
      return <h2>{words.shortComplete}</h2>;
    case 'tenpai':
      return (
        <>
          {tenpai}
          <WaitRows waits={result.waits} norths={hand.norths} />
        </>
      );
    case 'discards':
      return (
        <>
          {tenpai}
          {result.discards.map(({ tile, waits, furiten }) => (
            <DiscardRow key={tile} tile={tile}>
              {furiten && <em className="warning">{words.furiten}</em>}
              <WaitRows waits={waits} norths={hand.norths} />
            </DiscardRow>
          ))}
        </>
      );
    case 'notReady':
      return (
        <>
          <h2>{words.shanten(result.shanten)}</h2>
          {result.ukeire && <UsefulTiles ukeire={result.ukeire} />}
          {result.discards.map((option) => (
            <DiscardRow key={option.tile} tile={option.tile}>
              <UsefulTiles ukeire={option} />
            </DiscardRow>
          ))}
        </>
      );
  }
}
