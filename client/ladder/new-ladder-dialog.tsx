import { useState, type ReactNode } from 'react';
import { LADDER_DEFAULTS } from '../../protocol/ladders';
import { MAX_NAME_LENGTH, type MatchClock } from '../../protocol/lobby';
import { LINKS, navigate } from '../app/routes';
import { Checkbox, Select, Switch, TextField } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { loadBots } from '../lobby/api';
import { toRuleSettings, type RuleDraft } from '../lobby/game-settings';
import { formatClock } from '../lobby/match-info';
import { RulesDialog } from '../lobby/new-game-dialogs';
import { useText } from '../locales/text';
import { createLadder } from './api';

const CLOCKS: readonly MatchClock[] = [
  { turnSeconds: 1, bankSeconds: 5 },
  LADDER_DEFAULTS.clock,
  { turnSeconds: 10, bankSeconds: 60 },
];
const FILL_SECONDS = [0, 1, LADDER_DEFAULTS.fillSeconds, 30, 300];

export function NewLadderDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { t } = useText();
  const offered = useLoaded(loadBots).value ?? [];
  const [draft, setDraft] = useState<RuleDraft>({ preset: 'tenhou', edits: {}, speed: 'instant' });
  const [name, setName] = useState('');
  const [clock, setClock] = useState(CLOCKS[1]);
  const [fillSeconds, setFillSeconds] = useState<number>(LADDER_DEFAULTS.fillSeconds);
  const [houseBots, setHouseBots] = useState<readonly string[]>(LADDER_DEFAULTS.houseBots);
  const [unlisted, setUnlisted] = useState(false);

  const create = async (): Promise<void> => {
    const rules = toRuleSettings(draft, t);
    const id = await createLadder({ name, rules, clock, fillSeconds, houseBots, unlisted });
    navigate(LINKS.ladder(id));
  };
  const toggle = (bot: string, isOn: boolean): void =>
    setHouseBots(isOn ? [...houseBots, bot] : houseBots.filter((other) => other !== bot));
  return (
    <RulesDialog
      title={t('ladder.create')}
      draft={draft}
      onChange={setDraft}
      first={
        <TextField
          label={t('ladder.name')}
          required
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      }
      aside={
        <Checkbox isOn={unlisted} onChange={setUnlisted}>
          {t('lobby.private')}
        </Checkbox>
      }
      submitLabel={t('lobby.createRoom')}
      failure={t('ladder.notCreated')}
      onSubmit={create}
      onClose={onClose}
    >
      <Select
        label={t('ladder.botClock')}
        value={clock}
        options={CLOCKS}
        nameOf={(option) => formatClock(option, t)}
        onChange={setClock}
      />
      <Select
        label={t('ladder.fill')}
        value={fillSeconds}
        options={FILL_SECONDS}
        nameOf={(seconds) => t('ladder.seconds', { seconds })}
        onChange={setFillSeconds}
      />
      <div className="field whole-row" role="group" aria-label={t('ladder.houseBots')}>
        <span>{t('ladder.houseBots')}</span>
        <div className="chips">
          {[...new Set([...LADDER_DEFAULTS.houseBots, ...offered])].map((bot) => (
            <Switch key={bot} isOn={houseBots.includes(bot)} onChange={(isOn) => toggle(bot, isOn)}>
              {bot}
            </Switch>
          ))}
        </div>
      </div>
    </RulesDialog>
  );
}
