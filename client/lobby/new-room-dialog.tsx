import { useState, type ReactNode } from 'react';
import { seatsOf } from '../../game/engine/state';
import { PRESETS } from '../../game/rules/presets';
import type { MatchClock } from '../../protocol/lobby';
import { LINKS, navigate } from '../app/routes';
import { Checkbox, Select } from '../common/controls';
import { Dialog } from '../common/dialog';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import { loadBots, openRoom } from './api';
import { clockText } from './match-text';
import { NameField, usePlayerName } from './name-field';
import {
  BOT_DELAYS,
  RulesForm,
  SpeedSelect,
  settingsFrom,
  type RuleDraft,
  type Speed,
} from './rule-fields';

const CLOCKS: readonly (MatchClock | null)[] = [
  { turnSeconds: 5, bankSeconds: 10 },
  { turnSeconds: 10, bankSeconds: 20 },
  { turnSeconds: 30, bankSeconds: 60 },
  null,
];

export function NewRoomDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { t, windName } = useText();
  const name = usePlayerName();
  const botNames = useLoaded(loadBots).value?.bots ?? [];
  const [draft, setDraft] = useState<RuleDraft>({ preset: 'tenhou', edits: {} });
  const [clock, setClock] = useState(CLOCKS[1]);
  const [speed, setSpeed] = useState<Speed>('normal');
  const [occupants, setOccupants] = useState<readonly (string | null)[]>([null, null, null, null]);
  const [isPrivate, setIsPrivate] = useState(false);

  const seats = seatsOf(PRESETS[draft.preset]);
  const create = async (): Promise<void> => {
    const bots = Object.fromEntries(
      seats.flatMap((seat) => (occupants[seat] ? [[seat, occupants[seat]]] : [])),
    );
    const setup = { rules: settingsFrom(draft, t), bots, clock, botDelayMs: BOT_DELAYS[speed] };
    navigate(LINKS.room(await openRoom(setup, name, isPrivate)));
  };

  return (
    <Dialog title={t('lobby.create')} onClose={onClose}>
      <RulesForm
        draft={draft}
        onChange={setDraft}
        before={
          <div className="whole-row">
            <NameField />
          </div>
        }
        aside={
          <Checkbox isOn={isPrivate} onChange={setIsPrivate}>
            {t('lobby.private')}
          </Checkbox>
        }
        submitLabel={t('lobby.createRoom')}
        onSubmit={create}
      >
        <Select
          label={t('lobby.clock')}
          value={clock}
          options={CLOCKS}
          nameOf={(option) => clockText(option, t)}
          onChange={setClock}
        />
        <SpeedSelect value={speed} onChange={setSpeed} />
        {seats.map((seat) => (
          <Select
            key={seat}
            label={t('lobby.seat', { wind: windName(seat) })}
            value={occupants[seat]}
            options={[null, ...botNames]}
            nameOf={(bot) =>
              bot ?? t(seat === occupants.indexOf(null) ? 'lobby.you' : 'lobby.person')
            }
            onChange={(bot) => setOccupants(occupants.with(seat, bot))}
          />
        ))}
      </RulesForm>
    </Dialog>
  );
}
