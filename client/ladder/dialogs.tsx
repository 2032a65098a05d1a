// The dialogs that enter a person or a bot, show a bot's token, and open a room.
import { Check, Copy } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import { resolveRules } from '../../game/rules/resolve';
import type { EntrantKind } from '../../protocol/ladders';
import { MAX_NAME_LENGTH } from '../../protocol/lobby';
import { LINKS, navigate } from '../app/routes';
import { Dialog, IconButton, Problem, Select, TextField } from '../common/controls';
import { useTask } from '../common/hooks';
import { useSettings } from '../common/settings';
import { BOT_DELAYS, type Speed } from '../lobby/game-settings';
import { ClockSelect, ROOM_CLOCKS, SpeedSelect } from '../lobby/new-game-dialogs';
import { useText } from '../locales/text';
import { askLadder, urlOf } from './api';
import type { LadderProps } from './parts';

interface DialogProps extends LadderProps {
  readonly onClose: () => void;
}

interface FormProps {
  readonly submitLabel: string;
  readonly onSubmit: () => Promise<void>;
  readonly children: ReactNode;
}

function Form({ submitLabel, onSubmit, children }: FormProps): ReactNode {
  const { run, isBusy, problem } = useTask();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    run(onSubmit);
  };
  return (
    <form className="ladder-form" onSubmit={submit}>
      {children}
      {problem && <Problem cause={problem} />}
      <button className="button primary" disabled={isBusy}>
        {submitLabel}
      </button>
    </form>
  );
}

function Snippet({ label, text }: { label: string; text: string }): ReactNode {
  const { t } = useText();
  const [isCopied, setIsCopied] = useState(false);
  // The Clipboard API is unavailable over plain HTTP, where a click on the text selects it.
  const canCopy = 'clipboard' in navigator;
  return (
    <div className="field snippet" role="group" aria-label={label}>
      <span>{label}</span>
      <code>{text}</code>
      {canCopy && (
        <IconButton
          icon={isCopied ? Check : Copy}
          label={t('room.copy')}
          onClick={() => void navigator.clipboard.writeText(text).then(() => setIsCopied(true))}
        />
      )}
    </div>
  );
}

export function TokenDialog(props: { id: string; token: string; onClose: () => void }): ReactNode {
  const { t } = useText();
  const command = `npx riichi mjai my-bot.ts ${urlOf(props.id, 'mjai').replace('http', 'ws')}`;
  const variable = navigator.userAgent.includes('Windows')
    ? `$env:RIICHI_TOKEN = "${props.token}"; `
    : `RIICHI_TOKEN=${props.token} `;
  return (
    <Dialog title={t('ladder.tokenTitle')} onClose={props.onClose}>
      <p className="caution">{t('ladder.tokenOnce')}</p>
      <Snippet label={t('ladder.token')} text={props.token} />
      <Snippet label={t('ladder.command')} text={variable + command} />
      <p className="muted">{t('ladder.commandHelp')}</p>
    </Dialog>
  );
}

export function EnterDialog(props: DialogProps & { readonly kind: EntrantKind }): ReactNode {
  const { ladder, kind, refresh, onClose } = props;
  const { t } = useText();
  const settings = useSettings();
  const [name, setName] = useState(kind === 'person' ? settings.name : '');
  const [token, setToken] = useState<string>();
  const enter = async (): Promise<void> => {
    const entered = await askLadder<{ token?: string }>(ladder.id, 'entrants', { name, kind });
    refresh();
    if (entered.token) setToken(entered.token);
    else onClose();
  };
  if (token) return <TokenDialog id={ladder.id} token={token} onClose={onClose} />;
  return (
    <Dialog title={t(`ladder.enter.${kind}`)} onClose={onClose}>
      <Form submitLabel={t('ladder.submit')} onSubmit={enter}>
        <TextField
          label={t(kind === 'bot' ? 'ladder.botName' : 'lobby.name')}
          required
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <p className="muted">{t('ladder.nameIsFinal')}</p>
      </Form>
    </Dialog>
  );
}

export function RoomDialog({ ladder, onClose }: DialogProps): ReactNode {
  const { t } = useText();
  const { seats } = resolveRules(ladder.rules);
  const entrants = ladder.entrants.filter(({ isRemoved }) => !isRemoved);
  const people = entrants.filter(({ kind }) => kind === 'person').map(({ name }) => name);
  const own = people.filter((name) => ladder.own.includes(name));
  const bots = entrants.filter(({ kind }) => kind === 'bot').map(({ name }) => name);
  const options = [...new Set([...own, ...people, ...ladder.houseBots, ...bots])];
  const [players, setPlayers] = useState(() =>
    Array.from({ length: seats }, (_, seat) => options[Math.min(seat, options.length - 1)]),
  );
  const [clock, setClock] = useState(ROOM_CLOCKS[1]);
  const [speed, setSpeed] = useState<Speed>('normal');
  const create = async (): Promise<void> => {
    const room = await askLadder<{ matchID: string }>(ladder.id, 'rooms', {
      players,
      clock,
      botDelayMs: BOT_DELAYS[speed],
    });
    navigate(LINKS.room(room.matchID));
  };
  return (
    <Dialog title={t('lobby.create')} onClose={onClose}>
      <Form submitLabel={t('lobby.createRoom')} onSubmit={create}>
        <div className="form-grid">
          {players.map((player, index) => (
            <Select
              key={index}
              label={t('ladder.player', { number: index + 1 })}
              value={player}
              options={options}
              nameOf={String}
              onChange={(name) => setPlayers(players.with(index, name))}
            />
          ))}
          <ClockSelect value={clock} onChange={setClock} />
          <SpeedSelect value={speed} onChange={setSpeed} />
        </div>
        <p className="muted">{t('ladder.roomHelp')}</p>
      </Form>
    </Dialog>
  );
}
