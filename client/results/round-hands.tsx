// The hands revealed at the end of a round.
import { clsx } from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import { isNagashi } from '../../game/engine/settlement';
import type { Seat, Winner } from '../../game/engine/state';
import { doraFrom } from '../../game/rules/tile-set';
import type { Tile } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { concealedTiles, type SeatProps, type TableModelProps } from '../table/model';
import { Melds } from '../tiles/melds';
import { HighlightsContext, TileImage, TileRow } from '../tiles/tile';
import { ScoreDetails } from './score-details';
import type { WinAnimation } from './win-animation';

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

interface Props extends TableModelProps {
  readonly animation: WinAnimation;
}

function Win({ model, winner, animation }: Props & { readonly winner: Winner }): ReactNode {
  const { t } = useText();
  const { seat, from, liable, hand, score } = winner;
  const { isUraRevealed, yakuShown, isValueShown } = animation;
  const nameOf = (one: Seat): string => model.people[one].name;
  return (
    <article className="win">
      <h3>
        <bdi>{nameOf(seat)}</bdi>
        {from !== seat && <small>{t('results.from', { name: nameOf(from) })}</small>}
        {liable !== null && <small>{t('results.liable', { name: nameOf(liable) })}</small>}
      </h3>
      <ShownHand
        {...{ model, seat }}
        tiles={hand.tiles}
        ura={isUraRevealed ? hand.uraIndicators : []}
      />
      <p className="win-indicators">
        <span role="group" aria-label={t('table.indicators')}>
          <span className="caption">{t('table.indicators')}</span>
          <TileRow tiles={hand.doraIndicators} />
        </span>
        {hand.uraIndicators.length > 0 && (
          <span className="ura" role="group" aria-label={t('results.ura')}>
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
      <article key={seat} className={clsx('win drawn-hand', { nagashi: reason === 'nagashi' })}>
        <h3>
          <bdi>{model.people[seat].name}</bdi>
          {isExhausted && <small>{t('results.tenpai')}</small>}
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

export function RoundHands({ model, animation }: Props): ReactNode {
  const { winners } = model.table.result!;
  return (
    <div className="wins">
      {winners.map((winner) => (
        <Win key={winner.seat} {...{ model, winner, animation }} />
      ))}
      <UnscoredHands model={model} />
    </div>
  );
}
