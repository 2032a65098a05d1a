import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { seatsOf, type Seat } from '../../game/engine/state';
import type { Transcript } from '../../game/records/record';
import { useReview } from '../advice/use-review';
import { Switch } from '../common/controls';
import { useTimeout } from '../common/hooks';
import { useText, type Text } from '../locales/text';
import { SeatPicker } from '../table/nameplate';
import { peopleNamed, type Scene } from '../table/scene';
import type { KeyHelp } from '../table/settings-dialog';
import { Table, type Surroundings } from '../table/table';
import { PACE, Timeline, summariesOf, type Position } from './timeline';
import { Transport } from './transport';
import { Wall } from './wall';

export interface Bookmark extends Position {
  readonly seat: Seat;
}

interface Props extends Surroundings {
  /** It may grow while it is shown. */
  readonly transcript: Transcript;
  readonly start?: Partial<Bookmark>;
  /** Begins playing, with every hand open. */
  readonly isLive?: boolean;
  readonly switches?: ReactNode;
  readonly onMove?: (bookmark: Bookmark) => void;
}

function keyHelp({ t }: Text): KeyHelp {
  return [
    ['← →', t('keys.event')],
    ['↑ ↓', t('keys.turn')],
    ['PgUp, PgDn', t('keys.round')],
    ['P', t('replay.play')],
  ];
}

export function Replay({
  transcript,
  start = {},
  isLive = false,
  switches,
  onMove,
  ...around
}: Props): ReactNode {
  const text = useText();
  const { t } = text;
  const timeline = useMemo(() => new Timeline(transcript), [transcript]);
  const [wanted, setWanted] = useState({ round: start.round ?? 0, frame: start.frame ?? 0 });
  const [wantedSeat, setSeat] = useState(start.seat);
  const [showsHands, setShowsHands] = useState(isLive);
  const [isPlaying, setIsPlaying] = useState(isLive);

  const seat = seatsOf(transcript.rules).find((one) => one === wantedSeat) ?? 0;
  const position = timeline.clamp(wanted);
  const { round, frame } = position;
  const { table, hands, event } = timeline.framesOf(round)[frame];
  const next = timeline.beside(position, 1);
  useTimeout(() => setWanted(next!), isPlaying && next ? PACE[event.type] : null, wanted);
  useEffect(() => onMove?.({ round, frame, seat }), [onMove, round, frame, seat]);

  const moveByHand = (to: Position): void => {
    setIsPlaying(false);
    setWanted(to);
  };
  const review = useReview({
    transcript: isLive && !transcript.outcome ? null : transcript,
    seat,
    position,
    onMove: moveByHand,
  });
  const scene: Scene = {
    table,
    hands: hands.map((hand) => (showsHands || hand.seat === seat ? hand : null)),
    people: peopleNamed(
      hands.map(({ seat }) => transcript.players[seat]),
      t,
    ),
    viewer: seat,
    // A game that is being watched keeps its results to itself until they are reached.
    rounds: summariesOf(transcript).map((summary, index) =>
      isLive && index >= round + (table.result ? 1 : 0) ? { ...summary, result: null } : summary,
    ),
  };
  return (
    <Table
      {...around}
      scene={scene}
      keys={keyHelp(text)}
      note={review.note}
      onRound={(index) => moveByHand({ round: index, frame: 0 })}
      controls={
        <Transport
          {...{ timeline, position, seat }}
          isPlaying={isPlaying && (next !== null || (isLive && table.step !== 'over'))}
          onMove={moveByHand}
          onPlaying={setIsPlaying}
        />
      }
      switches={
        <>
          <SeatPicker scene={scene} onChange={setSeat} />
          <Switch isOn={showsHands} onChange={setShowsHands}>
            {t('replay.hands')}
          </Switch>
          {review.toggle}
          {switches}
        </>
      }
      panel={
        <>
          {transcript.warnings.map((warning) => (
            <p key={warning} className="muted" lang="en">
              {warning}
            </p>
          ))}
          {review.panel}
          <Wall round={transcript.rounds[round]} table={table} />
        </>
      }
      resultControls={
        next && (
          <button type="button" className="button primary" onClick={() => setWanted(next)}>
            {t('actions.ready')}
          </button>
        )
      }
    />
  );
}
