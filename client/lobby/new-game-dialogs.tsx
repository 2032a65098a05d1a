// The dialogs that start a game: "Play against bots" and "Create a room". They load on demand.
import { useState, type ReactNode, type FormEvent } from 'react';
import { seatsOf } from '../../game/engine/state';
import { RULE_NAMES, RULE_OPTIONS, type RuleName, type Rules } from '../../game/rules/options';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import type { MatchClock } from '../../protocol/lobby';
import { LINKS, navigate } from '../app/routes';
import {
  Checkbox,
  Select,
  PresetSelect,
  Problem,
  Dialog,
  Button,
  TextField,
} from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { useLocalStore } from '../common/local-store';
import { PRESET_NAMES, translateRuleValue, useText } from '../locales/text';
import { createRoom, loadBots } from './api';
import {
  BOT_DELAYS,
  STRENGTHS,
  botGameStore,
  formatOpponent,
  isValid,
  toRuleSettings,
  useBotGame,
  type RuleDraft,
  type Speed,
} from './game-settings';
import { NameField, usePlayerName } from './identity';
import { formatClock } from './match-info';

interface DraftProps {
  readonly draft: RuleDraft;
  readonly onChange: (draft: RuleDraft) => void;
}

function RuleField({ name, draft, onChange }: DraftProps & { readonly name: RuleName }): ReactNode {
  const { t } = useText();
  const label = t(`rules.names.${name}`);
  const presetValue = PRESETS[draft.preset][name];
  const text = draft.edits[name] ?? String(presetValue);
  const change = (value: unknown): void => {
    const edits = { ...draft.edits, [name]: String(value) };
    // A field that is reset to the preset's value follows later changes of preset.
    if (edits[name] === String(presetValue)) delete edits[name];
    onChange({ ...draft, edits });
  };
  const choices = RULE_OPTIONS[name].choices as readonly Rules[RuleName][] | undefined;

  if (typeof presetValue === 'boolean') {
    return (
      <Checkbox isOn={text === 'true'} onChange={change}>
        {label}
      </Checkbox>
    );
  }
  if (choices) {
    return (
      <Select
        label={label}
        value={choices.find((choice) => String(choice) === text)!}
        options={choices}
        nameOf={(choice) => translateRuleValue(choice, t)}
        onChange={change}
      />
    );
  }
  return (
    <TextField
      label={label}
      name={name}
      value={text === 'none' ? '' : text}
      placeholder={name === 'floatingUma' ? t('rules.values.none') : undefined}
      aria-invalid={!isValid(name, text, draft.preset)}
      onChange={({ target }) => change(target.value || (name === 'floatingUma' ? 'none' : ''))}
    />
  );
}

/** All rules except the number of seats, which the preset fixes, and the length, shown above. */
function MoreRules({ draft, onChange }: DraftProps): ReactNode {
  const { t } = useText();
  const preset = PRESETS[draft.preset];
  const isFlag = (name: RuleName): number => Number(typeof preset[name] === 'boolean');
  const names = RULE_NAMES.filter((name) => name !== 'seats' && name !== 'length');
  const changed = names.filter(
    (name) => (draft.edits[name] ?? String(preset[name])) !== String(preset[name]),
  );
  const { length } = draft.edits;
  return (
    <details className="whole-row">
      <summary>
        {t('lobby.moreRules')}{' '}
        {changed.length > 0 && (
          <span className="badge">{t('lobby.changedRules', { rules: changed.length })}</span>
        )}
      </summary>
      <div className="form-grid">
        {names
          .sort((a, b) => isFlag(a) - isFlag(b))
          .map((name) => (
            <RuleField key={name} {...{ name, draft, onChange }} />
          ))}
        <Button
          className="button whole-row"
          onClick={() => onChange({ ...draft, edits: length ? { length } : {} })}
        >
          {t('lobby.resetRules')}
        </Button>
      </div>
    </details>
  );
}

export function SpeedSelect(props: { value: Speed; onChange: (speed: Speed) => void }): ReactNode {
  const { t } = useText();
  return (
    <Select
      label={t('lobby.botSpeed')}
      options={Object.keys(BOT_DELAYS) as Speed[]}
      nameOf={(speed) => t(`lobby.speeds.${speed}`)}
      {...props}
    />
  );
}

interface RulesDialogProps extends DraftProps {
  readonly title: string;
  /** The field in the first row. */
  readonly first: ReactNode;
  /** The field beside the bot speed, which is left out without one. `children` follow it. */
  readonly besideSpeed?: ReactNode;
  readonly children?: ReactNode;
  /** Shown beside the submit button. */
  readonly aside?: ReactNode;
  readonly submitLabel: string;
  /** What to say if `onSubmit` fails. By default, that no room was created. */
  readonly failure?: string;
  readonly onSubmit: () => Promise<void>;
  readonly onClose: () => void;
}

/** A form with a field for every rule of `RULE_OPTIONS`. */
export function RulesDialog(props: RulesDialogProps): ReactNode {
  const { draft, onChange } = props;
  const { t } = useText();
  const { run, isBusy, problem } = useTask();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const field = form.querySelector<HTMLElement>('[aria-invalid=true]');
    if (field) form.querySelector('details')!.open = true;
    field?.focus();
    run(props.onSubmit);
  };
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <form className="form-grid rules-form" onSubmit={submit}>
        <div className="whole-row">{props.first}</div>
        <PresetSelect value={draft.preset} onChange={(preset) => onChange({ ...draft, preset })} />
        <RuleField name="length" {...{ draft, onChange }} />
        {props.besideSpeed}
        {props.besideSpeed && (
          <SpeedSelect value={draft.speed} onChange={(speed) => onChange({ ...draft, speed })} />
        )}
        {props.children}
        <MoreRules {...{ draft, onChange }} />
        <footer className="whole-row">
          {problem && <Problem title={props.failure ?? t('lobby.notCreated')} cause={problem} />}
          {props.aside}
          <button className="button primary" disabled={isBusy}>
            {props.submitLabel}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

/** The same platform's preset for that number of players, or else Tenhou's. */
function presetFor(seats: number, preset: PresetName): PresetName {
  const candidates = PRESET_NAMES.filter((name) => PRESETS[name].seats === seats);
  return candidates.find((name) => name.split('-')[0] === preset.split('-')[0]) ?? candidates[0];
}

export function BotGameDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { t } = useText();
  const game = useLocalStore(botGameStore);
  const { open } = useBotGame();
  const offered = useLoaded(loadBots).value ?? [];
  return (
    <RulesDialog
      title={t('lobby.playBots')}
      draft={game}
      onChange={(draft) => botGameStore.set(draft)}
      first={
        <Select
          label={t('rules.names.seats')}
          value={PRESETS[game.preset].seats}
          options={[4, 3]}
          nameOf={String}
          onChange={(seats) => botGameStore.set({ preset: presetFor(seats, game.preset) })}
        />
      }
      besideSpeed={
        <Select
          label={t('lobby.opponents')}
          value={game.bot}
          options={[...new Set([...Object.keys(STRENGTHS), ...offered, game.bot])]}
          nameOf={(bot) => formatOpponent(bot, t)}
          onChange={(bot) => botGameStore.set({ bot })}
        />
      }
      aside={<p className="muted">{t('lobby.remembered')}</p>}
      submitLabel={t('lobby.play')}
      onSubmit={open}
      onClose={onClose}
    />
  );
}

export const ROOM_CLOCKS: readonly (MatchClock | null)[] = [
  { turnSeconds: 5, bankSeconds: 10 },
  { turnSeconds: 10, bankSeconds: 20 },
  { turnSeconds: 30, bankSeconds: 60 },
  null,
];

export function ClockSelect(props: {
  value: MatchClock | null;
  onChange: (clock: MatchClock | null) => void;
}): ReactNode {
  const { t } = useText();
  return (
    <Select
      label={t('lobby.clock')}
      options={ROOM_CLOCKS}
      nameOf={(option) => formatClock(option, t)}
      {...props}
    />
  );
}

export function NewRoomDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { t, windName } = useText();
  const name = usePlayerName();
  const botNames = useLoaded(loadBots).value ?? [];
  const [draft, setDraft] = useState<RuleDraft>({ preset: 'tenhou', edits: {}, speed: 'normal' });
  const [clock, setClock] = useState(ROOM_CLOCKS[1]);
  const [occupants, setOccupants] = useState<readonly (string | null)[]>([null, null, null, null]);
  const [isPrivate, setIsPrivate] = useState(false);

  const seats = seatsOf(PRESETS[draft.preset]);
  const create = async (): Promise<void> => {
    const bots = Object.fromEntries(
      seats.flatMap((seat) => (occupants[seat] ? [[seat, occupants[seat]]] : [])),
    );
    const botDelayMs = BOT_DELAYS[draft.speed];
    const setup = { rules: toRuleSettings(draft, t), bots, clock, botDelayMs };
    navigate(LINKS.room(await createRoom(setup, name, isPrivate)));
  };

  return (
    <RulesDialog
      title={t('lobby.create')}
      draft={draft}
      onChange={setDraft}
      first={<NameField />}
      besideSpeed={<ClockSelect value={clock} onChange={setClock} />}
      aside={
        <Checkbox isOn={isPrivate} onChange={setIsPrivate}>
          {t('lobby.private')}
        </Checkbox>
      }
      submitLabel={t('lobby.createRoom')}
      onSubmit={create}
      onClose={onClose}
    >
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
    </RulesDialog>
  );
}
