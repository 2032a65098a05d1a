// A round's result: the revealed hands and the payments, and the animation that presents them.
import { clsx } from 'clsx';
import { useState, type CSSProperties, type ReactNode } from 'react';
import { isNagashi } from '../../game/engine/settlement';
import { seatWind, type Seat, type Winner } from '../../game/engine/state';
import { doraFrom } from '../../game/rules/tile-set';
import type { Tile } from '../../game/tiles/tile';
import { useElapsed, useTimeout } from '../common/hooks';
import { prefersReducedMotion, useSettings } from '../common/settings';
import { WithTerms } from '../guide/terms';
import { formatSigned, formatPoints, useText } from '../locales/text';
import { concealedTiles, type SeatProps, type TableModelProps } from '../table/model';
import { PlayerName } from '../table/surface';
import { playTune } from '../table/use-announcements';
import { Melds } from '../tiles/melds';
import { HighlightsContext, TileImage, TileRow } from '../tiles/tile';
import { ledgerOf } from './ledger';
import { ExtensionNote } from './ranking-notes';
import { ScoreDetails, yakuLines } from './score-details';

const STEP_MILLISECONDS = 330;
const COUNT_MILLISECONDS = 800;
const LIMIT_FANFARE = [-9, 3, 7, 10, 15, 19, 22, 27];

interface WinAnimation {
  readonly isUraRevealed: boolean;
  /** How many of each winner's yaku are visible. */
  readonly yakuShown: number;
  readonly isValueShown: boolean;
  readonly payments: 'waiting' | 'counting' | 'done';
  skip(): void;
}

/**
 * Reveals, in order: the ura dora, each yaku, the hand's value, the payments. It is skipped if
 * nobody won, or with reduced motion.
 */
export function useWinAnimation(winners: readonly Winner[]): WinAnimation {
  const { sound } = useSettings();
  const [step, setStep] = useState(() =>
    winners.length === 0 || prefersReducedMotion() ? Infinity : 0,
  );
  const uraStep = winners.some(({ hand }) => hand.uraIndicators.length > 0) ? 1 : 0;
  const yakuCount = Math.max(
    0,
    ...winners.map(({ score, hand }) => yakuLines(score, hand.norths).length),
  );
  const valueStep = uraStep + yakuCount + 1;

  const advance = (): void => {
    setStep(step + 1);
    if (!sound || step >= valueStep) return;
    // Each yaku plays the next note of a rising scale, and the value plays a fanfare.
    if (step + 1 < valueStep) playTune([3 + 2 * step], 0.2);
    else if (winners.some(({ score }) => score.limit !== null)) playTune(LIMIT_FANFARE, 1.4);
    else playTune([10, 15]);
  };
  const pause = step < valueStep ? STEP_MILLISECONDS : COUNT_MILLISECONDS;
  useTimeout(advance, step <= valueStep + 1 ? pause : null, step);

  return {
    isUraRevealed: step >= uraStep,
    yakuShown: step - uraStep,
    isValueShown: step >= valueStep,
    payments: step <= valueStep ? 'waiting' : step === valueStep + 1 ? 'counting' : 'done',
    skip: () => setStep(Infinity),
  };
}

/** Counts from one score to another, in steps of 100. */
function AnimatedScore({ from, to }: Readonly<Record<'from' | 'to', number>>): ReactNode {
  const progress = Math.min(1, useElapsed(40) / COUNT_MILLISECONDS);
  return formatPoints(from + 100 * Math.round((progress * (to - from)) / 100));
}

interface Props extends TableModelProps {
  readonly animation: WinAnimation;
}

/** A table of each seat's score at the deal, its itemised changes, and its new score. */
function Payments({ model: { table, people, viewer }, animation }: Props): ReactNode {
  const { t, windSign } = useText();
  const { before, lines } = ledgerOf(table);
  const { scores } = table.result!;
  const isWaiting = animation.payments === 'waiting';
  return (
    <table className="payments" aria-label={t('results.payments')}>
      <thead>
        <tr>
          <td />
          {people.map(({ name }, seat) => (
            <th key={seat} scope="col" data-own={seat === viewer}>
              <b>{windSign(seatWind(table, seat))}</b>
              <span className="payer">
                <PlayerName name={name} />
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr className="muted">
          <th scope="row">{t('results.lines.before')}</th>
          {before.map((score, seat) => (
            <td key={seat}>{formatPoints(score)}</td>
          ))}
        </tr>
        {lines.map(({ name, changes }) => (
          <tr key={name} data-pending={isWaiting}>
            <th scope="row">
              <WithTerms text={t(`results.lines.${name}`)} />
            </th>
            {changes.map((change, seat) => (
              <td key={seat} data-sign={Math.sign(change)}>
                {change !== 0 && formatSigned(change)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t('results.score')}</th>
          {scores.map((score, seat) => (
            <td key={seat}>
              {animation.payments === 'counting' ? (
                <AnimatedScore from={before[seat]} to={score} />
              ) : (
                formatPoints(isWaiting ? before[seat] : score)
              )}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

interface ShownHandProps extends SeatProps {
  readonly tiles: readonly (Tile | null)[];
  /** The ura indicators revealed so far. */
  readonly ura?: readonly Tile[];
}

function ShownHand({ model: { table }, seat, tiles, ura = [] }: ShownHandProps): ReactNode {
  const { melds, norths } = table.players[seat];
  const hasLast = tiles.length % 3 === 2;
  const dora = [...table.doraIndicators, ...ura].map((tile) => doraFrom(table.rules, tile));
  // The row's width in tiles, allowing for gaps and sideways tiles.
  const length = melds.reduce(
    (sum, meld) => sum + meld.tiles.length + 0.5,
    tiles.length + norths + 1,
  );
  return (
    <div className="shown-hand" style={{ '--tiles': length } as CSSProperties}>
      <HighlightsContext value={{ dora, pointed: null }}>
        <TileRow tiles={hasLast ? tiles.slice(0, -1) : tiles} />
        {hasLast && <TileImage tile={tiles.at(-1) ?? null} className="newest" />}
        <Melds table={table} seat={seat} spreadsNorths />
      </HighlightsContext>
    </div>
  );
}

function Win({ model, winner, animation }: Props & { readonly winner: Winner }): ReactNode {
  const { t } = useText();
  const { seat, from, liable, hand, score } = winner;
  const { isUraRevealed, yakuShown, isValueShown } = animation;
  const nameOf = (one: Seat): string => model.people[one].name;
  return (
    <article className="win grid-stack">
      <h3>
        <bdi>{nameOf(seat)}</bdi>
        {from !== seat && (
          <small className="truncate">{t('results.from', { name: nameOf(from) })}</small>
        )}
        {liable !== null && (
          <small className="truncate">{t('results.liable', { name: nameOf(liable) })}</small>
        )}
      </h3>
      <ShownHand
        {...{ model, seat }}
        tiles={hand.tiles}
        ura={isUraRevealed ? hand.uraIndicators : []}
      />
      <p className="win-indicators wrap-row">
        <span className="flex-row" role="group" aria-label={t('table.indicators')}>
          <span className="caption">{t('table.indicators')}</span>
          <TileRow tiles={hand.doraIndicators} />
        </span>
        {hand.uraIndicators.length > 0 && (
          <span className="ura flex-row" role="group" aria-label={t('results.ura')}>
            <span className="caption">{t('results.ura')}</span>
            <TileRow tiles={hand.uraIndicators.map((tile) => (isUraRevealed ? tile : null))} />
          </span>
        )}
      </p>
      <ScoreDetails {...{ score, yakuShown, isValueShown }} norths={hand.norths} />
    </article>
  );
}

/** Hands revealed at a draw, nagashi discards, and wins that a single-seat log leaves unscored. */
function UnscoredHands({ model }: TableModelProps): ReactNode {
  const { t } = useText();
  const { reason, shown, winners } = model.table.result!;
  const isExhausted = reason === 'exhaustive';
  if (isExhausted && !shown.some(Boolean)) {
    return <p className="muted">{t('results.nobodyTenpai')}</p>;
  }
  return model.table.players.map((player, seat) => {
    const tiles = shown[seat];
    const isListed =
      reason === 'nagashi'
        ? isNagashi(player)
        : tiles && !winners.some((winner) => winner.seat === seat);
    if (!isListed) return null;
    return (
      <article
        key={seat}
        className={clsx('win drawn-hand grid-stack', { nagashi: reason === 'nagashi' })}
      >
        <h3>
          <bdi>{model.people[seat].name}</bdi>
          {isExhausted && <small className="truncate">{t('results.tenpai')}</small>}
        </h3>
        {reason === 'nagashi' ? (
          <TileRow tiles={player.river.map(({ tile }) => tile)} />
        ) : (
          <ShownHand
            {...{ model, seat }}
            tiles={tiles?.length ? tiles : concealedTiles(model, seat)}
          />
        )}
      </article>
    );
  });
}

export function RoundResult({ model, animation }: Props): ReactNode {
  const { winners } = model.table.result!;
  return (
    <>
      <div className="wins">
        {winners.map((winner) => (
          <Win key={winner.seat} {...{ model, winner, animation }} />
        ))}
        <UnscoredHands model={model} />
      </div>
      <Payments model={model} animation={animation} />
      {animation.payments === 'done' && <ExtensionNote model={model} />}
    </>
  );
}
