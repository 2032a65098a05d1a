import { useEffect, useRef, useState, type ReactNode } from 'react';
import { isNagashi } from '../../game/engine/settlement';
import { seatWind, type Seat, type Winner } from '../../game/engine/state';
import type { Tile } from '../../game/tiles/tile';
import { changeText, scoreText } from '../locales/numbers';
import { useText } from '../locales/text';
import { PlayerName } from '../table/nameplate';
import type { Scene } from '../table/scene';
import { Melds } from '../tiles/melds';
import { TileImage, TileRow } from '../tiles/tile';
import { Ranking } from './ranking';
import { ScoreDetails } from './score-details';

interface ShownHandProps {
  readonly scene: Scene;
  readonly seat: Seat;
  readonly tiles: readonly Tile[];
}

function ShownHand({ scene: { table }, seat, tiles }: ShownHandProps): ReactNode {
  const hasLast = tiles.length % 3 === 2;
  return (
    <div className="shown-hand">
      <TileRow tiles={hasLast ? tiles.slice(0, -1) : tiles} />
      {hasLast && <TileImage tile={tiles.at(-1)!} className="newest" />}
      <Melds table={table} seat={seat} />
    </div>
  );
}

function Win({ scene, winner }: { readonly scene: Scene; readonly winner: Winner }): ReactNode {
  const { t } = useText();
  const { seat, from, liable, hand, score } = winner;
  const nameOf = (one: Seat): string => scene.people[one].name;
  return (
    <article className="win">
      <h3>
        <bdi>{nameOf(seat)}</bdi>
        {from !== seat && <small>{t('results.from', { name: nameOf(from) })}</small>}
        {liable !== null && <small>{t('results.liable', { name: nameOf(liable) })}</small>}
      </h3>
      <ShownHand scene={scene} seat={seat} tiles={hand.tiles} />
      <p className="win-indicators">
        <span role="group" aria-label={t('table.indicators')}>
          <span className="caption">{t('table.indicators')}</span>
          <TileRow tiles={hand.doraIndicators} />
        </span>
        {hand.uraIndicators.length > 0 && (
          <span role="group" aria-label={t('results.ura')}>
            <span className="caption">{t('results.ura')}</span>
            <TileRow tiles={hand.uraIndicators} />
          </span>
        )}
      </p>
      <ScoreDetails score={score} />
    </article>
  );
}

function Draw({ scene }: { readonly scene: Scene }): ReactNode {
  const { t } = useText();
  const { reason, shown } = scene.table.result!;
  const isExhausted = reason === 'exhaustive';
  if (isExhausted && !shown.some(Boolean)) {
    return <p className="muted">{t('results.nobodyTenpai')}</p>;
  }
  return shown.map(
    (tiles, seat) =>
      tiles && (
        <article key={seat} className="win drawn-hand">
          <h3>
            <bdi>{scene.people[seat].name}</bdi>
            {isExhausted && <small>{t('results.tenpai')}</small>}
          </h3>
          <ShownHand scene={scene} seat={seat} tiles={tiles} />
        </article>
      ),
  );
}

function Nagashi({ scene: { table, people } }: { readonly scene: Scene }): ReactNode {
  return table.players.map(
    (player, seat) =>
      isNagashi(player) && (
        <article key={seat} className="win drawn-hand nagashi">
          <h3>
            <bdi>{people[seat].name}</bdi>
          </h3>
          <TileRow tiles={player.river.map(({ tile }) => tile)} />
        </article>
      ),
  );
}

function RoundEnd({ scene }: { readonly scene: Scene }): ReactNode {
  const { t, windSign } = useText();
  const { table, people } = scene;
  const { reason, winners, deltas, scores } = table.result!;
  return (
    <>
      <div className="wins">
        {winners.map((winner) => (
          <Win key={winner.seat} scene={scene} winner={winner} />
        ))}
        {winners.length === 0 &&
          (reason === 'nagashi' ? <Nagashi scene={scene} /> : <Draw scene={scene} />)}
      </div>
      <ul className="payments" aria-label={t('results.payments')}>
        {people.map(({ name }, seat) => (
          <li key={seat}>
            <span className="payer">
              <b>{windSign(seatWind(table, seat))}</b>
              <PlayerName name={name} />
            </span>
            <span>{scoreText(scores[seat])}</span>
            <strong data-sign={Math.sign(deltas[seat])}>{changeText(deltas[seat])}</strong>
          </li>
        ))}
      </ul>
    </>
  );
}

interface EndingProps {
  readonly scene: Scene;
  /** The buttons and links at its foot. */
  readonly children: ReactNode;
}

/** A round's result or the final ranking. It covers the table, and can be put aside. */
export function Ending({ scene, children }: EndingProps): ReactNode {
  const { t, roundName } = useText();
  const [isAside, setIsAside] = useState(false);
  const { table } = scene;
  const isOver = table.step === 'over';
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { activeElement } = document;
    if (isOver && (activeElement === document.body || activeElement?.closest('.hand'))) {
      body.current!.focus({ preventScroll: true });
    }
  }, [isOver]);

  const title = isOver ? t('results.final') : t(`endings.${table.result!.reason}`);
  return (
    <section className="ending" role="dialog" aria-label={title} data-aside={isAside}>
      <div ref={body} className="ending-body" tabIndex={0} hidden={isAside}>
        <header>
          <h2>{title}</h2>
          {!isOver && <span>{roundName(table)}</span>}
        </header>
        {isOver ? <Ranking scene={scene} /> : <RoundEnd scene={scene} />}
      </div>
      <footer>
        <button type="button" className="button" onClick={() => setIsAside(!isAside)}>
          {t(isAside ? 'results.showResult' : 'results.showTable')}
        </button>
        {children}
      </footer>
    </section>
  );
}
