// The table for a person in a seat: it offers the legal actions, and reports the one chosen.
import { clsx } from 'clsx';
import { useMemo, useState, type ReactNode } from 'react';
import { READY, type Action } from '../../game/engine/actions';
import { prospectsAfter } from '../../game/engine/prospects';
import { hasChoice, type SeatView } from '../../game/engine/view';
import { kindOf } from '../../game/tiles/tile';
import { useHint } from '../advice/use-hint';
import { Switch } from '../common/controls';
import { Button } from '../common/elements';
import { useTimeout, useElapsed } from '../common/hooks';
import { ignoreHeldEnter, isFirstClick } from '../common/keys';
import { changeSettings, useSettings } from '../common/settings';
import { useText, type Text } from '../locales/text';
import { isSameRound, type Scene } from '../table/scene';
import type { KeyHelp } from '../table/settings-dialog';
import { Table, type Surroundings } from '../table/table';
import { ActionButtons } from './action-buttons';
import type { TimeLeft } from './client-props';
import { Hand } from './hand';
import { menuOf, BY_HAND, automaticAction, type Automation } from './menu';
import { callsWithoutYaku, turnWarning } from './turn-warnings';

const URGENT_SECONDS = 5;

interface ClockProps {
  readonly time: TimeLeft;
  /** With more seconds left than this, nothing is shown. */
  readonly showsFrom?: number;
}

function Clock({ time, showsFrom = Infinity }: ClockProps): ReactNode {
  const { t } = useText();
  const elapsed = useElapsed(250, time) / 1000;
  const total = Math.max(0, Math.ceil((time.turnMs + time.bankMs) / 1000 - elapsed));
  if (total > showsFrom) return null;

  const bank = Math.ceil(time.bankMs / 1000);
  const isInTurn = total > bank;
  return (
    <span
      className={clsx('clock', { urgent: total <= URGENT_SECONDS })}
      role="timer"
      aria-label={t('play.clock')}
    >
      <strong>{isInTurn ? total - bank : total}</strong>
      {isInTurn && bank > 0 && `+${bank}`}
    </span>
  );
}

/** Long enough to see a draw before it goes. */
const AUTOMATIC_MILLISECONDS = 400;
/** An action that has had no effect by then was lost, and can be chosen again. */
const ANSWER_MILLISECONDS = 4000;
/** Even an untimed match moves on from a result in the end, but need not count all the way. */
const RESULT_COUNTDOWN_SECONDS = 20;

interface Props extends Surroundings {
  readonly scene: Scene;
  readonly view: SeatView;
  readonly time?: TimeLeft | null;
  readonly onAction: (action: Action) => void;
}

function keyHelp({ t }: Text): KeyHelp {
  return [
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
}

/** State that goes back to `initial` whenever `key` changes. */
function useStateFor<Value>(key: number | string, initial: Value): [Value, (value: Value) => void] {
  const [kept, keep] = useState({ key, value: initial });
  const value = kept.key === key ? kept.value : initial;
  return [value, (next) => next !== value && keep({ key, value: next })];
}

/** A selection outlasts a draw, which moves no tile, but no tile's leaving, whoever played it. */
function selectionKey({ table, hand, seat }: SeatView): string {
  const { river, norths } = table.players[seat];
  const held = hand.drawn === null ? hand.tiles : hand.tiles.slice(0, -1);
  return [river.length, norths, ...held].join();
}

/** Only winning stays automatic from one round to the next, and through a reload. */
function useAutomation({ table }: SeatView): [Automation, (automation: Automation) => void] {
  const { autoWin } = useSettings();
  const [kept, keep] = useState({ table, automation: BY_HAND });
  const change = (automation: Automation): void => {
    keep({ table, automation });
    changeSettings({ autoWin: automation.autoWin });
  };
  return [{ ...(isSameRound(kept.table, table) ? kept.automation : BY_HAND), autoWin }, change];
}

export function PlayerTable({ scene, view: given, time, onAction, ...around }: Props): ReactNode {
  const text = useText();
  const { t } = text;
  const { decision, step } = given.table;
  const [hasAnswered, setHasAnswered] = useStateFor(decision, false);
  const [isDeclaring, setIsDeclaring] = useStateFor(decision, false);
  const [selected, setSelected] = useStateFor<number | null>(selectionKey(given), null);
  const [automation, setAutomation] = useAutomation(given);

  const act = (action: Action): void => {
    setHasAnswered(true);
    setSelected(null);
    onAction(action);
  };
  const declare = (isOn: boolean): void => {
    setIsDeclaring(isOn);
    setSelected(null);
  };
  const automatic = hasAnswered ? null : automaticAction(given, automation);
  const delay = step === 'turn' ? AUTOMATIC_MILLISECONDS : 0;
  useTimeout(() => act(automatic!), automatic === null ? null : delay, decision);
  useTimeout(() => setHasAnswered(false), hasAnswered ? ANSWER_MILLISECONDS : null, decision);

  const mustAct = given.mustAct && !hasAnswered && automatic === null;
  const view = useMemo(() => ({ ...given, mustAct }), [given, mustAct]);
  const menu = useMemo(() => menuOf(view), [view]);
  const tileActions = isDeclaring ? menu.riichis : menu.discards;
  const pointedTile = selected === null ? undefined : view.hand.tiles[selected];
  const pointedAction = selected === null ? null : (tileActions[selected] ?? null);
  const preview = pointedAction === null ? null : prospectsAfter(view, pointedAction);
  const hint = useHint(scene, view);
  const instruction = mustAct && isDeclaring && !preview && <p>{t('play.chooseRiichiTile')}</p>;
  const unwise = useMemo(() => callsWithoutYaku(view), [view]);
  const callWarning = unwise.length > 0 ? t('play.callWithoutYaku') : null;

  return (
    <Table
      {...around}
      scene={scene}
      keys={keyHelp(text)}
      isAsking={hasChoice(view)}
      pointed={pointedTile === undefined ? null : kindOf(pointedTile)}
      preview={preview}
      note={instruction}
      warning={callWarning ?? turnWarning(view, text)}
      advice={hint.note}
      hand={
        <Hand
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
              unwise={unwise}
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
          onChange={(isOn) => setAutomation({ ...automation, [name]: isOn })}
        >
          {t(`play.${name}`)}
        </Switch>
      ))}
      resultControls={
        mustAct ? (
          <>
            {time && <Clock time={time} showsFrom={RESULT_COUNTDOWN_SECONDS} />}
            <Button
              primary
              autoFocus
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
