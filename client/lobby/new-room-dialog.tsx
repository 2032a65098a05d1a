import { useState, type ReactNode } from 'react';
import { seatsOf } from '../../game/engine/state';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import { LINKS, navigate } from '../app/routes';
import { Checkbox, PresetSelect, Problem, Select } from '../common/controls';
import { Dialog } from '../common/dialog';
import { useLoaded, useTask } from '../common/hooks';
import { useText } from '../locales/text';
import { loadBots, openRoom, type Clock } from './api';
import { clockText } from './match-text';
import { usePlayerName } from './name-field';
import { OtherRuleFields, RuleField, settingsFrom, type RuleEdits } from './rule-fields';

const CLOCKS: readonly (Clock | null)[] = [
  { turnSeconds: 5, bankSeconds: 10 },
  { turnSeconds: 10, bankSeconds: 20 },
  { turnSeconds: 30, bankSeconds: 60 },
  null,
];

const BOT_DELAYS = { slow: 1200, normal: 600, fast: 250, instant: 0 };
type Speed = keyof typeof BOT_DELAYS;

export function NewRoomDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { t, windName } = useText();
  const name = usePlayerName();
  const { run, isBusy, problem } = useTask();
  const botNames = useLoaded(loadBots).value?.bots ?? [];
  const [preset, setPreset] = useState<PresetName>('tenhou');
  const [edits, setEdits] = useState<RuleEdits>({});
  const [clock, setClock] = useState(CLOCKS[1]);
  const [speed, setSpeed] = useState<Speed>('normal');
  const [occupants, setOccupants] = useState<readonly (string | null)[]>([null, null, null, null]);
  const [isPrivate, setIsPrivate] = useState(false);

  const seats = seatsOf(PRESETS[preset]);
  const ruleProps = { preset: PRESETS[preset], edits, onChange: setEdits };
  const changePreset = (next: PresetName): void => {
    setPreset(next);
    // The other edits are out of sight, and would quietly spoil the new preset.
    setEdits(edits.length === undefined ? {} : { length: edits.length });
  };
  const create = async (): Promise<void> => {
    const bots = Object.fromEntries(
      seats.flatMap((seat) => (occupants[seat] ? [[seat, occupants[seat]]] : [])),
    );
    const setup = {
      rules: { preset, ...settingsFrom(edits) },
      bots,
      clock,
      botDelayMs: BOT_DELAYS[speed],
    };
    navigate(LINKS.room(await openRoom(setup, name, isPrivate)));
  };

  return (
    <Dialog title={t('lobby.create')} onClose={onClose}>
      <form
        className="form-grid"
        onSubmit={(event) => {
          event.preventDefault();
          run(create);
        }}
      >
        <PresetSelect value={preset} onChange={changePreset} />
        <RuleField name="length" {...ruleProps} />
        <Select
          label={t('lobby.clock')}
          value={clock}
          options={CLOCKS}
          nameOf={(option) => clockText(option, t)}
          onChange={setClock}
        />
        <Select
          label={t('lobby.botSpeed')}
          value={speed}
          options={Object.keys(BOT_DELAYS) as Speed[]}
          nameOf={(option) => t(`lobby.speeds.${option}`)}
          onChange={setSpeed}
        />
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
        <details className="whole-row">
          <summary>{t('lobby.moreRules')}</summary>
          <div className="form-grid">
            <OtherRuleFields {...ruleProps} />
          </div>
        </details>
        <footer className="whole-row">
          {problem && <Problem title={t('lobby.notCreated')} cause={problem} />}
          <Checkbox isOn={isPrivate} onChange={setIsPrivate}>
            {t('lobby.private')}
          </Checkbox>
          <button className="button primary" disabled={isBusy}>
            {t('lobby.createRoom')}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
