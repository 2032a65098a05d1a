// The table for a seated player. It offers the legal actions and reports the chosen one.
import { clsx } from 'clsx';
import { useMemo, useState, type ReactNode } from 'react';
import { PASS, READY, type Action } from '../../game/engine/actions';
import { prospectsAfter } from '../../game/engine/prospects';
import { hasChoice, type SeatView } from '../../game/engine/view';
import { kindOf } from '../../game/tiles/tile';
import { useHint } from '../advice/use-hint';
import { Switch, Button } from '../common/controls';
import { useElapsed, useTimeout } from '../common/hooks';
import { focusUnlessBusy, ignoreHeldEnter, isFirstClick } from '../common/keys';
import { updateSettings, useSettings } from '../common/settings';
import { useText } from '../locales/text';
import type { TableModel } from '../table/model';
import type { KeyHelp } from '../table/settings-dialog';
import { GameTable, type TableSlots } from '../table/table';
import { ActionButtons } from './action-buttons';
import { NO_AUTOMATION, automaticAction, buildActionMenu } from './action-menu';
import type { TimeLeft } from './client-props';
import { PlayerHand } from './hand';
import { callsWithoutYaku, turnWarning } from './turn-warnings';

const URGENT_SECONDS = 5;

interface ClockProps {
  readonly time: TimeLeft;
  /** The clock is hidden while more seconds than this remain. */
  readonly maxSecondsShown?: number;
}

function Clock({ time, maxSecondsShown = Infinity }: ClockProps): ReactNode {
  const { t } = useText();
  const elapsed = useElapsed(250, time) / 1000;
  const total = Math.max(0, Math.ceil((time.turnMs + time.bankMs) / 1000 - elapsed));
  if (total > maxSecondsShown) return null;

  const bank = Math.ceil(time.bankMs / 1000);
  const isInTurn = total > bank;
  return (
    <span
      className={clsx('clock muted', { urgent: total <= URGENT_SECONDS })}
      role="timer"
      aria-label={t('play.clock')}
    >
      <strong>{isInTurn ? total - bank : total}</strong>
      {isInTurn && bank > 0 && `+${bank}`}
    </span>
  );
}

/** The delay before an automatic action, so that the player sees the drawn tile. */
const AUTO_PLAY_MILLISECONDS = 400;
/** An action with no effect after this long is assumed lost, and can be chosen again. */
const RETRY_MILLISECONDS = 4000;
/** A result times out even in an untimed match. Only the end of the countdown is shown. */
const RESULT_COUNTDOWN_SECONDS = 20;

interface Props extends TableSlots {
  readonly model: TableModel;
  readonly view: SeatView;
  readonly time?: TimeLeft | null;
  /** A move made while offline would be lost, so none is offered. */
  readonly isOffline?: boolean;
  readonly onAction: (action: Action) => void;
}

/** State that resets to `initial` whenever `key` changes. */
function useKeyedState<Value>(key: unknown, initial: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState({ key, value: initial });
  const value = state.key === key ? state.value : initial;
  return [value, (next) => next !== value && setState({ key, value: next })];
}

/** The selection survives a draw, but resets when a tile leaves the hand, even automatically. */
function selectionKey({ table, hand, seat }: SeatView): string {
  const { river, norths } = table.players[seat];
  const held = hand.drawn === null ? hand.tiles : hand.tiles.slice(0, -1);
  return [river.length, norths, ...held].join();
}

export function PlayerTable(props: Props): ReactNode {
  const { model, view: sourceView, time, isOffline, onAction, ...slots } = props;
  const text = useText();
  const { t } = text;
  const { decision, step, wind, dealer, honba } = sourceView.table;
  const [hasAnswered, setHasAnswered] = useKeyedState(decision, false);
  const [isDeclaring, setIsDeclaring] = useKeyedState(decision, false);
  const [selected, setSelected] = useKeyedState<number | null>(selectionKey(sourceView), null);
  // Auto-win is saved; the other switches reset after each round.
  const [switches, setSwitches] = useKeyedState([wind, dealer, honba].join(), NO_AUTOMATION);
  const automation = { ...switches, autoWin: useSettings().autoWin };

  const act = (action: Action): void => {
    setHasAnswered(true);
    if (action !== PASS) setSelected(null);
    onAction(action);
  };
  const declare = (isOn: boolean): void => {
    setIsDeclaring(isOn);
    setSelected(null);
  };
  const automatic = hasAnswered || isOffline ? null : automaticAction(sourceView, automation);
  const delay = step === 'turn' ? AUTO_PLAY_MILLISECONDS : 0;
  useTimeout(() => act(automatic!), automatic === null ? null : delay, decision);
  useTimeout(() => setHasAnswered(false), hasAnswered ? RETRY_MILLISECONDS : null, decision);

  const mustAct = sourceView.mustAct && !isOffline && !hasAnswered && automatic === null;
  const view = useMemo(() => ({ ...sourceView, mustAct }), [sourceView, mustAct]);
  const menu = useMemo(() => buildActionMenu(view), [view]);
  const tileActions = isDeclaring ? menu.riichis : menu.discards;
  const selectedTile = selected === null ? undefined : view.hand.tiles[selected];
  const selectedAction = selected === null ? null : (tileActions[selected] ?? null);
  const hint = useHint(model, view);
  const hinted = [...tileActions, ...menu.riichis].find((action) => action === hint.action);
  const previewed = selectedAction ?? hinted ?? null;
  const preview = previewed === null ? null : prospectsAfter(view, previewed);
  const instruction = mustAct && isDeclaring && selectedAction === null && (
    <p>{t('play.chooseRiichiTile')}</p>
  );
  const noYakuCalls = useMemo(() => callsWithoutYaku(view), [view]);
  const callWarning = noYakuCalls.length > 0 ? t('play.callWithoutYaku') : null;
  const keys: KeyHelp = [
    ['← →', t('keys.select')],
    ['Enter', t('keys.discard')],
    ['C, P, K', t('keys.call')],
    ['R', t('actions.riichi')],
    ['W', t('keys.win')],
    ['N', t('actions.north')],
    ['A', t('actions.nineTerminals')],
    ['H', t('advice.hint')],
    ['Esc', t('actions.pass')],
  ];

  return (
    <GameTable
      {...slots}
      model={model}
      keys={keys}
      hasDecision={hasChoice(view)}
      pointed={selectedTile === undefined ? null : kindOf(selectedTile)}
      preview={preview}
      note={instruction}
      warning={callWarning ?? turnWarning(view, text)}
      advice={hint.note}
      hand={
        <PlayerHand
          hand={view.hand}
          actions={tileActions}
          selected={selected}
          advised={hint.action}
          onSelect={setSelected}
          onAction={act}
        />
      }
      controls={
        hasChoice(view) && (
          <>
            <ActionButtons
              menu={menu}
              view={view}
              noYakuCalls={noYakuCalls}
              isDeclaring={isDeclaring}
              onDeclaring={declare}
              advised={hint.action}
              onAction={act}
            >
              {hint.button}
            </ActionButtons>
            {time && <Clock time={time} />}
          </>
        )
      }
      switches={(['autoWin', 'noCalls', 'autoDiscard'] as const).map((name) => (
        <Switch
          key={name}
          isOn={automation[name]}
          onChange={(isOn) =>
            name === 'autoWin'
              ? updateSettings({ autoWin: isOn })
              : setSwitches({ ...switches, [name]: isOn })
          }
        >
          {t(`play.${name}`)}
        </Switch>
      ))}
      resultControls={
        mustAct || (isOffline && sourceView.mustAct) ? (
          <>
            {time && mustAct && <Clock time={time} maxSecondsShown={RESULT_COUNTDOWN_SECONDS} />}
            <Button
              primary
              ref={focusUnlessBusy}
              disabled={isOffline}
              onKeyDown={ignoreHeldEnter}
              onClick={(event) => isFirstClick(event) && act(READY)}
            >
              {t('actions.ready')}
            </Button>
          </>
        ) : (
          <span className="muted">{t('results.waiting')}</span>
        )
      }
    />
  );
}
