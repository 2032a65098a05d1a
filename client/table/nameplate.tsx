import { clsx } from 'clsx';
import { Bot, User, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Seat } from '../../game/engine/state';
import { NORTH } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { TileImage } from '../tiles/tile';
import { PlayerName } from './player-name';
import { sideOf, type Scene } from './scene';

interface Props {
  readonly scene: Scene;
  readonly seat: Seat;
}

export function Nameplate({ scene, seat }: Props): ReactNode {
  const { t } = useText();
  const { table, people } = scene;
  const { name, isBot, isAway } = people[seat];
  const { norths } = table.players[seat];
  const active = table.step === 'turn' && table.turn === seat;
  return (
    <div className={clsx('nameplate', { active, away: isAway })} data-side={sideOf(scene, seat)}>
      {isAway && <WifiOff role="img" aria-label={t('table.away')} />}
      {isBot && <Bot role="img" aria-label={t('table.bot')} />}
      {!isAway && isBot === false && <User aria-hidden />}
      <PlayerName name={name} />
      {norths > 0 && (
        <span className="norths">
          <TileImage tile={NORTH} />×{norths}
        </span>
      )}
    </div>
  );
}
