import { clsx } from 'clsx';
import { Bot, User, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Seat } from '../../game/engine/state';
import { Select } from '../common/controls';
import { useText } from '../locales/text';
import { sideOf, type SeatProps, type TableModelProps } from './model';

/** For use in a flex row. A long name is truncated, but its disambiguating number is not. */
export function PlayerName({ name }: { readonly name: string }): ReactNode {
  const [stem, number] = name.split(/(?= \d$)/);
  return (
    <>
      <bdi title={name}>{stem}</bdi>
      {number}
    </>
  );
}

export function Nameplate({ model, seat }: SeatProps): ReactNode {
  const { t } = useText();
  const { table, people } = model;
  const { name, isBot, isAway } = people[seat];
  const declared = table.players[seat].riichi !== 'none';
  const active = table.step === 'turn' && table.turn === seat;
  return (
    <div
      className={clsx('nameplate flex-row', { active, declared, away: isAway })}
      data-side={sideOf(model, seat)}
    >
      {isAway && <WifiOff role="img" aria-label={t('table.away')} />}
      {isBot && <Bot role="img" aria-label={t('table.bot')} />}
      {!isAway && isBot === false && <User aria-hidden />}
      <PlayerName name={name} />
      {declared && <strong>{t('actions.riichi')}</strong>}
    </div>
  );
}

interface SeatPickerProps extends TableModelProps {
  readonly onChange: (seat: Seat) => void;
}

/** Lets a spectator choose which seat is at the bottom. */
export function SeatPicker({ model: { people, viewer }, onChange }: SeatPickerProps): ReactNode {
  const { t } = useText();
  return (
    <Select
      label={t('table.viewpoint')}
      value={viewer}
      options={[...people.keys()]}
      nameOf={(seat) => people[seat].name}
      onChange={onChange}
      releasesFocus
    />
  );
}
