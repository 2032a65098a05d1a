// The dialogs that start a game: "Play against bots" and "Create a room".
import type { TFunction } from 'i18next';
import { useState, type ReactNode } from 'react';
import { seatsOf } from '../../game/engine/state';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import { resolveRules } from '../../game/rules/resolve';
import type { MatchClock } from '../../protocol/lobby';
import { LINKS, navigate } from '../app/routes';
import { Checkbox, Select } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { LocalStore, useLocalStore } from '../common/local-store';
import { PRESET_NAMES, translateRules } from '../locales/format';
import { useText } from '../locales/text';
import { createRoom, loadBots } from './api';
import { NameField, usePlayerName } from './identity';
import { formatClock } from './match-info';
import { toRuleSettings, BOT_DELAYS, RulesDialog, type RuleDraft } from './rule-fields';

interface BotGameSettings extends RuleDraft {
  readonly bot: string;
}

/** Difficulty labels, weakest first. The server's other bots are listed after these, by name. */
const STRENGTHS = {
  TiitoitsuBot: 'easy',
  EfficiencyBot: 'fair',
  ExpertBot: 'strong',
  NeuralBot: 'strongest',
} as const;

const botGameStore = new LocalStore<BotGameSettings>('botGame', {
  preset: 'tenhou',
  edits: { length: 'east' },
  bot: 'ExpertBot',
  speed: 'normal',
});

const change = (changes: Partial<BotGameSettings>): void => botGameStore.set(changes);

function formatOpponent(bot: string, t: TFunction): string {
  if (!Object.hasOwn(STRENGTHS, bot)) return bot;
  return t(`lobby.strengths.${STRENGTHS[bot as keyof typeof STRENGTHS]}`, { bot });
}

function formatSummary(game: BotGameSettings, t: TFunction): string {
  const opponent = formatOpponent(game.bot, t);
  try {
    return `${translateRules(resolveRules(toRuleSettings(game, t)), t)} · ${opponent}`;
  } catch {
    // A rule field is invalid. Starting the game reports which one.
    return opponent;
  }
}

/** The same platform's preset for that number of players, or else Tenhou's. */
function presetFor(seats: number, preset: PresetName): PresetName {
  const candidates = PRESET_NAMES.filter((name) => PRESETS[name].seats === seats);
  return candidates.find((name) => name.split('-')[0] === preset.split('-')[0]) ?? candidates[0];
}

export function useBotGame(): { readonly summary: string; open(): Promise<void> } {
  const { t } = useText();
  const name = usePlayerName();
  const game = useLocalStore(botGameStore);
  return {
    summary: formatSummary(game, t),
    async open() {
      // The server rotates the seats of a solo game, so the player is not always the first dealer.
      const opponents = seatsOf(PRESETS[game.preset]).slice(1);
      const setup = {
        rules: toRuleSettings(game, t),
        bots: Object.fromEntries(opponents.map((seat) => [seat, game.bot])),
        clock: null,
        botDelayMs: BOT_DELAYS[game.speed],
        solo: true,
      };
      navigate(LINKS.room(await createRoom(setup, name)));
    },
  };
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
      onChange={change}
      first={
        <Select
          label={t('rules.names.seats')}
          value={PRESETS[game.preset].seats}
          options={[4, 3]}
          nameOf={String}
          onChange={(seats) => change({ preset: presetFor(seats, game.preset) })}
        />
      }
      besideSpeed={
        <Select
          label={t('lobby.opponents')}
          value={game.bot}
          options={[...new Set([...Object.keys(STRENGTHS), ...offered, game.bot])]}
          nameOf={(bot) => formatOpponent(bot, t)}
          onChange={(bot) => change({ bot })}
        />
      }
      aside={<p className="muted">{t('lobby.remembered')}</p>}
      submitLabel={t('lobby.play')}
      onSubmit={open}
      onClose={onClose}
    />
  );
}

const CLOCKS: readonly (MatchClock | null)[] = [
  { turnSeconds: 5, bankSeconds: 10 },
  { turnSeconds: 10, bankSeconds: 20 },
  { turnSeconds: 30, bankSeconds: 60 },
  null,
];

export function NewRoomDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { t, windName } = useText();
  const name = usePlayerName();
  const botNames = useLoaded(loadBots).value ?? [];
  const [draft, setDraft] = useState<RuleDraft>({ preset: 'tenhou', edits: {}, speed: 'normal' });
  const [clock, setClock] = useState(CLOCKS[1]);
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
      besideSpeed={
        <Select
          label={t('lobby.clock')}
          value={clock}
          options={CLOCKS}
          nameOf={(option) => formatClock(option, t)}
          onChange={setClock}
        />
      }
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
