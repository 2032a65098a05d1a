import {
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
  Pause,
  Play,
  SkipBack,
  SkipForward,
  type LucideIcon,
} from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { Seat } from '../../game/engine/state';
import { IconButton } from '../common/controls';
import { useKeys } from '../common/keys';
import { useText } from '../locales/text';
import type { ReplayPosition, Timeline } from './timeline';

interface Props {
  readonly timeline: Timeline;
  readonly position: ReplayPosition;
  readonly seat: Seat;
  readonly isPlaying: boolean;
  readonly onMove: (position: ReplayPosition) => void;
  readonly onPlaying: (isPlaying: boolean) => void;
}

/** The buttons and keys that move through a replay. */
export function PlaybackControls(props: Props): ReactNode {
  const { timeline, position, seat, isPlaying, onMove, onPlaying } = props;
  const { t } = useText();
  const group = useRef<HTMLDivElement>(null);
  const { round, frame } = position;
  const nextRound = timeline.clamp({ round: round + 1, frame: 0 });
  const targets = {
    previousRound: round + frame > 0 ? timeline.clamp({ round: round - 1, frame: 0 }) : null,
    previousTurn: timeline.adjacentTurn(position, -1, seat),
    previousEvent: timeline.adjacent(position, -1),
    nextEvent: timeline.adjacent(position, 1),
    nextTurn: timeline.adjacentTurn(position, 1, seat),
    nextRound: nextRound.round > round ? nextRound : null,
  };
  type Move = keyof typeof targets;

  const go = (move: Move): void => {
    if (targets[move]) onMove(targets[move]);
  };
  useKeys(group, {
    ArrowLeft: () => go('previousEvent'),
    ArrowRight: () => go('nextEvent'),
    ArrowUp: () => go('previousTurn'),
    ArrowDown: () => go('nextTurn'),
    PageUp: () => go('previousRound'),
    PageDown: () => go('nextRound'),
    p: () => onPlaying(!isPlaying),
  });

  const button = (move: Move, icon: LucideIcon): ReactNode => (
    <IconButton
      icon={icon}
      label={t(`replay.${move}`)}
      data-move={move}
      aria-disabled={!targets[move]}
      onClick={() => go(move)}
    />
  );
  return (
    <div ref={group} className="transport" role="group" aria-label={t('replay.controls')}>
      <input
        type="range"
        aria-label={t('replay.position')}
        max={timeline.framesOf(round).length - 1}
        value={frame}
        onChange={({ target }) => onMove({ round, frame: target.valueAsNumber })}
      />
      {button('previousRound', SkipBack)}
      {button('previousTurn', ChevronsLeft)}
      {button('previousEvent', ChevronLeft)}
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={t(isPlaying ? 'replay.pause' : 'replay.play')}
        data-main
        onClick={() => onPlaying(!isPlaying)}
      />
      {button('nextEvent', ChevronRight)}
      {button('nextTurn', ChevronsRight)}
      {button('nextRound', SkipForward)}
    </div>
  );
}
