import { useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { useTimeout, useWindowEvent } from '../common/hooks';

const SHOWN_MILLISECONDS = 1500;
/** Room for the label above a tile, even a selected one, which is raised. */
const CLEARANCE_PIXELS = 42;

interface Tooltip {
  readonly name: string;
  readonly style: CSSProperties;
}

/**
 * Shows the name of a tile that is touched, since touch screens do not show titles. It serves the
 * tiles inside its nearest positioned ancestor.
 */
export function TouchedTileName(): ReactNode {
  const anchor = useRef<HTMLSpanElement>(null);
  const [tooltip, setTooltip] = useState<Tooltip | null>(null);
  useTimeout(() => setTooltip(null), tooltip && SHOWN_MILLISECONDS, tooltip);
  useWindowEvent('pointerdown', ({ pointerType, target }) => {
    const area = anchor.current!.offsetParent;
    const tile = (target as Element).closest<HTMLElement>('.tile[title]:not(.action *)');
    if (pointerType === 'mouse' || !tile || !area?.contains(tile)) return setTooltip(null);
    const [box, frame] = [tile.getBoundingClientRect(), area.getBoundingClientRect()];
    const left = box.left + box.width / 2 - frame.left;
    const top = Math.max(0, box.top - frame.top - CLEARANCE_PIXELS);
    // The label shifts with the tile's position, so that it stays inside the area.
    const translate = `${(-100 * left) / frame.width}%`;
    setTooltip({ name: tile.title, style: { left, top, translate } });
  });
  return (
    <span
      ref={anchor}
      className="tile-name"
      data-shown={tooltip !== null}
      style={tooltip?.style}
      aria-hidden
    >
      {tooltip?.name}
    </span>
  );
}
