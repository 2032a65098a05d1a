import { clsx } from 'clsx';
import { useRef, type ReactNode } from 'react';
import { actionInfo, type Action, type ActionType } from '../../game/engine/actions';
import type { SeatView } from '../../game/engine/view';
import { HINT_KEY } from '../advice/use-hint';
import { ignoreHeldEnter, isFirstClick, useKeys, type KeyMap } from '../common/keys';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';
import { tilesUsedBy, type ActionMenu } from './action-menu';

const KEYS: Partial<Record<ActionType, string>> = {
  chi: 'c',
  pon: 'p',
  openKan: 'k',
  closedKan: 'k',
  addedKan: 'k',
  north: 'n',
  nineTerminals: 'a',
  riichi: 'r',
  tsumo: 'w',
  ron: 'w',
  pass: 'Escape',
};

const MAX_AT_FULL_SIZE = 3;

/** Clicks the button with this shortcut. If several share it, cycles the focus through them. */
function press(key: string, group: Element): void {
  const buttons = [...group.querySelectorAll<HTMLElement>(`[aria-keyshortcuts~="${key}"]`)];
  const focused = buttons.findIndex((button) => button === document.activeElement);
  if (buttons.length === 1) buttons[0].click();
  else buttons[(focused + 1) % buttons.length]?.focus();
}

const SHORTCUTS: KeyMap = Object.fromEntries(
  [...Object.values(KEYS), HINT_KEY].map((key) => [key, (group: Element) => press(key, group)]),
);

interface Props {
  readonly menu: ActionMenu;
  readonly view: SeatView;
  /** The calls that leave no yaku within reach. */
  readonly noYakuCalls: readonly Action[];
  readonly isDeclaring: boolean;
  readonly advised?: Action;
  /** An extra button at the end of the row. */
  readonly children?: ReactNode;
  readonly onDeclaring: (isDeclaring: boolean) => void;
  readonly onAction: (action: Action) => void;
}

export function ActionButtons(props: Props): ReactNode {
  const { menu, view, noYakuCalls, isDeclaring, advised, children, onDeclaring, onAction } = props;
  const { t, tileNames } = useText();
  const group = useRef<HTMLDivElement>(null);
  useKeys(group, SHORTCUTS);

  const renderButton = (action: Action): ReactNode => {
    const info = actionInfo(action);
    const type = info.type === 'discard' ? 'pass' : info.type;
    const tiles = type === 'pass' ? [] : tilesUsedBy(action, view.hand.tiles);
    const isWin = type === 'ron' || type === 'tsumo';
    const shown = isWin ? [view.table.offer?.tile ?? view.hand.drawn!] : tiles;
    const caution = noYakuCalls.includes(action) ? t('waits.marks.never') : undefined;
    const name = t(`actions.${type}`);
    return (
      <button
        key={action}
        type="button"
        className={clsx('action flex-row', { advised: action === advised })}
        data-action={type}
        aria-label={[name, caution, tileNames(tiles)].filter(Boolean).join(' ')}
        aria-description={isWin ? tileNames(shown) : undefined}
        aria-keyshortcuts={KEYS[type]}
        onClick={(event) => isFirstClick(event) && onAction(action)}
      >
        {name}
        {shown.length > 0 && <TileRow tiles={shown} />}
        {caution && <small> {caution}</small>}
      </button>
    );
  };
  return (
    <div
      ref={group}
      className="actions"
      role="group"
      aria-label={t('play.actions')}
      onKeyDown={ignoreHeldEnter}
      data-many={menu.buttons.length > MAX_AT_FULL_SIZE}
    >
      {!isDeclaring && menu.buttons.toReversed().map(renderButton)}
      {menu.riichis.some((action) => action !== null) && (
        <button
          type="button"
          className={clsx('action flex-row', {
            advised: !isDeclaring && menu.riichis.includes(advised ?? -1),
          })}
          data-action={isDeclaring ? 'pass' : 'riichi'}
          aria-keyshortcuts={isDeclaring ? `${KEYS.riichi} ${KEYS.pass}` : KEYS.riichi}
          onClick={(event) => isFirstClick(event) && onDeclaring(!isDeclaring)}
        >
          {t(isDeclaring ? 'play.cancelRiichi' : 'actions.riichi')}
        </button>
      )}
      {children}
    </div>
  );
}
