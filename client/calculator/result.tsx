// Displays the calculation for a line of notation. It has the same content as `riichi calc`.
import type { PropsWithChildren, ReactNode } from 'react';
import type { Pot } from '../../game/engine/payments';
import { formatPotPayment, payWithPot } from '../../game/engine/pot';
import { HAND_SIZE } from '../../game/engine/wall';
import { InputError, catchInputError } from '../../game/errors';
import type { Ukeire } from '../../game/hand/analysis';
import type { Rules } from '../../game/rules/options';
import {
  calculate,
  matchesExpected,
  isPartialHand,
  groupsOf,
  type Calculation,
  type ScoredWait,
} from '../../game/score/calculate';
import { parseHandLine } from '../../game/score/notation';
import type { Score } from '../../game/score/score';
import { waitIn, type Wait } from '../../game/score/shapes';
import { winningTile, type Win } from '../../game/score/win';
import { formatHandValue } from '../../game/score/words';
import { YAKU } from '../../game/score/yaku';
import { kindOf, type Tile } from '../../game/tiles/tile';
import { Cause, Problem } from '../common/controls';
import { useText } from '../locales/text';
import { ScoreDetails } from '../results/score-details';
import { TileImage, TileRow } from '../tiles/tile';
import { handSizeOf, parseDraft } from './draft';

interface HandProps {
  readonly hand: Win;
  readonly rules: Rules;
  readonly pot: Pot;
}

function WinDetails({ score, hand, rules, pot }: HandProps & { readonly score: Score }): ReactNode {
  const { words } = useText();
  const withPot = payWithPot(hand, score, pot, rules);
  return (
    <>
      <ScoreDetails score={score} norths={hand.norths} />
      {withPot && <p>{formatPotPayment(withPot, pot, words)}</p>}
    </>
  );
}

/** The hand's sets and pair. The winning tile is marked in the group whose wait was scored. */
function Sets({ hand, score }: { readonly hand: Win; readonly score: Score }): ReactNode {
  const { sets, pair, wait } = score.shape;
  const groups = groupsOf(hand, score);
  const kind = kindOf(winningTile(hand));
  const indexIn = (tiles: readonly Tile[]): number => tiles.map(kindOf).lastIndexOf(kind);
  const waitOf = (at: number): Wait => (groups[at].length === 2 ? 'pair' : waitIn(sets[at], kind));
  const winningGroup = groups.findIndex(
    (tiles, at) => indexIn(tiles) >= 0 && (pair === null || waitOf(at) === wait),
  );
  return (
    <div className="sets">
      {groups.map((tiles, at) => (
        <TileRow key={at} tiles={tiles} winningAt={at === winningGroup ? indexIn(tiles) : -1} />
      ))}
    </div>
  );
}

function WaitRows({ waits, ...props }: HandProps & { waits: readonly ScoredWait[] }): ReactNode {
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
      {score && <WinDetails score={score} {...props} />}
    </details>
  ));
}

function DiscardRow({ tile, children }: PropsWithChildren<{ tile: Tile }>): ReactNode {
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

interface ResultProps extends HandProps {
  /** Shown above the list of discards, for a hand that has to make one. */
  readonly advice: ReactNode;
}

function CalculationResult({
  result,
  advice,
  ...props
}: ResultProps & { result: Calculation }): ReactNode {
  const { hand } = props;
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
            {t(hand.tsumo ? 'actions.tsumo' : 'actions.ron')} · {words.points(result.score.points)}{' '}
            <small>{words.waits[result.score.shape.wait]}</small>
          </h2>
          <Sets hand={hand} score={result.score} />
          <WinDetails score={result.score} {...props} />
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
          <WaitRows waits={result.waits} {...props} />
        </>
      );
    case 'discards':
      return (
        <>
          {tenpai}
          {advice}
          {result.discards.map(({ tile, waits, furiten }) => (
            <DiscardRow key={tile} tile={tile}>
              {furiten && <em className="warning">{words.furiten}</em>}
              <WaitRows waits={waits} {...props} />
            </DiscardRow>
          ))}
        </>
      );
    case 'notReady':
      return (
        <>
          <h2>{words.shanten(result.shanten)}</h2>
          {advice}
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

export function isCompleteHand(line: string, rules: Rules): boolean {
  const result = catchInputError(() => calculate(parseHandLine(line, rules).win, rules));
  return 'kind' in result && ['win', 'noYaku', 'complete'].includes(result.kind);
}

export function LineResult({
  line,
  rules,
  pot,
  advice,
}: Omit<ResultProps, 'hand'> & { line: string }): ReactNode {
  const { t, words } = useText();
  const parsed = catchInputError(() => parseHandLine(line, rules));
  const missing = HAND_SIZE - handSizeOf(parseDraft(line));
  const unfinished = <p className="muted">{t('calculator.missing', { tiles: missing })}</p>;
  if (parsed instanceof InputError) {
    if (missing > 0 && parsed.code === 'lineHandSize') return unfinished;
    return <Problem title={t('calculator.impossible')} cause={parsed} />;
  }
  const { win, expected, warnings } = parsed;
  const result = calculate(win, rules);
  const expectedText = [expected?.fu, expected?.han, expected?.points].join();
  return (
    <>
      {missing > 0 && unfinished}
      <CalculationResult hand={win} {...{ result, rules, pot, advice }} />
      {warnings.map((warning) => (
        <div key={warning.message} className="warning">
          <Cause cause={warning} />
        </div>
      ))}
      {expected && <p>{words.check(matchesExpected(result, expected), expectedText)}</p>}
    </>
  );
}
