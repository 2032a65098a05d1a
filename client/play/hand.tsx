import { clsx } from 'clsx';
import { useEffect, useEffectEvent, useRef, type MouseEvent, type ReactNode } from 'react';
import type { Action } from '../../game/engine/actions';
import type { Hand } from '../../game/engine/state';
import { useWindowEvent } from '../common/hooks';
import { ignoreHeldEnter, isFirstClick, useKeys } from '../common/keys';
import { useText } from '../locales/text';
import { TileImage } from '../tiles/tile';

interface Props {
  readonly hand: Readonly<Hand>;
  /** For each tile, the action that selecting it plays, or null if there is none. */
  readonly actions: readonly (Action | null)[];
  readonly selected: number | null;
  /** The hinted action, whose tile is highlighted. */
  readonly advised?: Action;
  readonly onSelect: (index: number | null) => void;
  readonly onAction: (action: Action) => void;
}

/** The player's hand. One click, two taps or Enter discards a tile. */
export function PlayerHand(props: Props): ReactNode {
  const { hand, actions, selected, advised, onSelect, onAction } = props;
  const { t, tileName } = useText();
  const group = useRef<HTMLDivElement>(null);
  const inputDevice = useRef('mouse');
  const last = hand.tiles.length - 1;
  const lastOffered = actions.findLastIndex((action) => action !== null);
  const isTurn = lastOffered >= 0;

  const move = (direction: 1 | -1): void => {
    const indexes = [...hand.tiles.keys()].filter((index) => !isTurn || actions[index] !== null);
    const from = selected === null ? -1 : indexes.indexOf(selected);
    const index = indexes.at(from < 0 ? -1 : (from + direction) % indexes.length);
    if (index === undefined) return;
    (group.current!.children[index] as HTMLElement).focus();
    onSelect(index);
  };
  useKeys(group, { ArrowLeft: () => move(-1), ArrowRight: () => move(1) });

  useWindowEvent('keydown', () => (inputDevice.current = 'keyboard'), true);
  useWindowEvent('pointerdown', ({ pointerType }) => (inputDevice.current = pointerType), true);

  // For keyboard users, each turn focuses the tile that they chose while waiting, or else the drawn
  // tile, unless they have focused elsewhere.
  const focusForTurn = useEffectEvent(() => {
    const isFree =
      document.activeElement === document.body ||
      document.activeElement?.closest('.hand, .controls');
    if (lastOffered < 0 || inputDevice.current !== 'keyboard' || !isFree) return;
    const index = selected !== null && actions[selected] !== null ? selected : lastOffered;
    (group.current!.children[index] as HTMLElement).focus();
  });
  useEffect(() => focusForTurn(), [actions]);

  const choose = (index: number, event: MouseEvent): void => {
    const isTouch = inputDevice.current === 'touch';
    if (isTouch && selected !== index) onSelect(index);
    else if (actions[index] !== null && (isTouch || isFirstClick(event))) onAction(actions[index]);
  };
  return (
    <div ref={group} className="hand" role="group" aria-label={t('play.hand')} data-turn={isTurn}>
      {hand.tiles.map((tile, index) => (
        <button
          key={index}
          type="button"
          className={clsx({
            apart: index === last && hand.drawn !== null,
            selected: index === selected,
            advised: advised !== undefined && index === actions.lastIndexOf(advised),
          })}
          aria-label={tileName(tile)}
          aria-disabled={actions[index] === null}
          tabIndex={index === (selected ?? (isTurn ? lastOffered : last)) ? 0 : -1}
          onPointerMove={({ pointerType }) => pointerType === 'mouse' && onSelect(index)}
          onPointerLeave={({ pointerType }) => pointerType === 'mouse' && onSelect(null)}
          onKeyDown={ignoreHeldEnter}
          onFocus={({ target }) => target.matches(':focus-visible') && onSelect(index)}
          onClick={(event) => choose(index, event)}
        >
          <TileImage tile={tile} />
        </button>
      ))}
    </div>
  );
}
