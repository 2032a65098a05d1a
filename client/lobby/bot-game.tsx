// "Play against bots", which remembers settings of its own.
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { seatsOf } from '../../game/engine/state';
import { PRESETS, type PresetName } from '../../game/rules/presets';
import { resolveRules } from '../../game/rules/resolve';
import { LINKS, navigate } from '../app/routes';
import { Select } from '../common/controls';
import { Dialog } from '../common/dialog';
import { useLoaded } from '../common/hooks';
import { Stored, useStored } from '../common/stored';
import { PRESET_NAMES, rulesText } from '../locales/rule-text';
import { useText } from '../locales/text';
import { loadBots, openRoom } from './api';
import { usePlayerName } from './name-field';
import {
  BOT_DELAYS,
  RulesForm,
  SpeedSelect,
  settingsFrom,
  type RuleDraft,
  type Speed,
} from './rule-fields';

interface BotGame extends RuleDraft {
  readonly bot: string;
  readonly speed: Speed;
}

/** The weakest first. The server's other bots follow under their own names. */
const STRENGTHS = {
  TiitoitsuBot: 'easy',
  EfficiencyBot: 'fair',
  ExpertBot: 'strong',
  NeuralBot: 'strongest',
} as const;

const stored = new Stored<BotGame>('botGame', {
  preset: 'tenhou',
  edits: { length: 'east' },
  bot: 'ExpertBot',
  speed: 'normal',
});

const change = (changes: Partial<BotGame>): void =>
  stored.update((game) => ({ ...game, ...changes }));

function opponentText(bot: string, t: TFunction): string {
  if (!Object.hasOwn(STRENGTHS, bot)) return bot;
  return t(`lobby.strengths.${STRENGTHS[bot as keyof typeof STRENGTHS]}`, { bot });
}

function summaryOf(game: BotGame, t: TFunction): string {
  try {
    return `${rulesText(resolveRules(settingsFrom(game, t)), t)} · ${opponentText(game.bot, t)}`;
  } catch {
    // A field is half typed, and opening the game says which.
    return opponentText(game.bot, t);
  }
}

/** The same platform's rules for that many players, or else Tenhou's. */
function presetFor(seats: number, preset: PresetName): PresetName {
  const fitting = PRESET_NAMES.filter((name) => PRESETS[name].seats === seats);
  return fitting.find((name) => name.split('-')[0] === preset.split('-')[0]) ?? fitting[0];
}

export function useBotGame(): { readonly summary: string; open(): Promise<void> } {
  const { t } = useText();
  const name = usePlayerName();
  const game = useStored(stored);
  return {
    summary: summaryOf(game, t),
    async open() {
      // The server turns the table of a solo game, so that anybody may deal first.
      const opponents = seatsOf(PRESETS[game.preset]).slice(1);
      const setup = {
        rules: settingsFrom(game, t),
        bots: Object.fromEntries(opponents.map((seat) => [seat, game.bot])),
        clock: null,
        botDelayMs: BOT_DELAYS[game.speed],
        solo: true,
      };
      navigate(LINKS.room(await openRoom(setup, name)));
    },
  };
}

export function BotGameDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { t } = useText();
  const game = useStored(stored);
  const { open } = useBotGame();
  const offered = useLoaded(loadBots).value?.bots ?? [];
  return (
    <Dialog title={t('lobby.playBots')} onClose={onClose}>
      <RulesForm
        draft={game}
        onChange={change}
        before={
          <div className="whole-row">
            <Select
              label={t('rules.names.seats')}
              value={PRESETS[game.preset].seats}
              options={[4, 3]}
              nameOf={String}
              onChange={(seats) => change({ preset: presetFor(seats, game.preset) })}
            />
          </div>
        }
        aside={<p className="muted">{t('lobby.remembered')}</p>}
        submitLabel={t('lobby.play')}
        onSubmit={open}
      >
        <Select
          label={t('lobby.opponents')}
          value={game.bot}
          options={[...new Set([...Object.keys(STRENGTHS), ...offered, game.bot])]}
          nameOf={(bot) => opponentText(bot, t)}
          onChange={(bot) => change({ bot })}
        />
        <SpeedSelect value={game.speed} onChange={(speed) => change({ speed })} />
      </RulesForm>
    </Dialog>
  );
}
