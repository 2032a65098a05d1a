import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { seatsOf, type Seat } from '../../game/engine/state';
import type { DecisionNote } from '../../records/notes';
import type { Transcript } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import { BotNotes, ScoredHand } from '../advice/options';
import { useReview } from '../advice/use-review';
import { Switch, Button } from '../common/controls';
import { useTimeout } from '../common/hooks';
import { useText } from '../locales/text';
import { Download } from '../results/download';
import { toPlayerInfos, type TableModel } from '../table/model';
import { SeatPicker } from '../table/surface';
import { GameTable, type TableSlots } from '../table/table';
import { RecordWarnings, Wall } from './panels';
import { PlaybackControls } from './playback-controls';
import { EVENT_DURATION_MS, Timeline, roundSummaries, type ReplayPosition } from './timeline';

export interface Bookmark extends ReplayPosition {
  readonly seat: Seat;
  readonly isReviewing: boolean;
}

interface Props extends TableSlots {
  /** The transcript may grow while it is shown. */
  readonly transcript: Transcript;
  readonly start?: Partial<Bookmark>;
  /** Shows every hand, and starts playback unless `start` gives a position. */
  readonly isLive?: boolean;
  /** The base name of downloaded files. */
  readonly name?: string;
  /** Opens the side panel on a phone too. By default, a record's warnings do on a first visit. */
  readonly opensPanel?: boolean;
  readonly loadLuck?: TableModel['loadLuck'];
  readonly onMove?: (bookmark: Bookmark) => void;
}

export function Replay(props: Props): ReactNode {
  const { transcript, start = {}, isLive = false, name, loadLuck, onMove, ...slots } = props;
  const { t } = useText();
  const timeline = useMemo(() => new Timeline(transcript), [transcript]);
  const [requested, setRequested] = useState({ round: start.round ?? 0, frame: start.frame ?? 0 });
  const [requestedSeat, setSeat] = useState(start.seat);
  const [showsHands, setShowsHands] = useState(isLive);
  const [isPlaying, setIsPlaying] = useState(isLive && start.round === undefined);
  const [isReviewing, setIsReviewing] = useState(start.isReviewing ?? false);

  const seats = seatsOf(transcript.rules);
  const onlySeat = onlySeatOf(transcript);
  const seat = onlySeat ?? seats.find((one) => one === requestedSeat) ?? 0;
  const position = timeline.clamp(requested);
  const { round, frame } = position;
  const { table, hands, event } = timeline.framesOf(round)[frame];
  const next = timeline.adjacent(position, 1);
  useTimeout(
    () => setRequested(next!),
    isPlaying && next ? EVENT_DURATION_MS[event.type] : null,
    requested,
  );
  useEffect(
    () => onMove?.({ round, frame, seat, isReviewing }),
    [onMove, round, frame, seat, isReviewing],
  );

  const seek = (to: ReplayPosition): void => {
    setIsPlaying(false);
    setRequested(to);
  };
  const names = seats.map((one) => transcript.players[one]);
  const model: TableModel = {
    table,
    hands: hands.map((hand, one) => (showsHands || one === seat ? hand : null)),
    people: toPlayerInfos(names, t),
    viewer: seat,
    loadLuck,
    // A live game hides each round's result until playback reaches it.
    rounds: roundSummaries(transcript).map((summary, index) =>
      isLive && index >= round + (table.result ? 1 : 0) ? { ...summary, result: null } : summary,
    ),
  };
  const review = useReview({
    isOn: isReviewing,
    transcript: isLive && !transcript.outcome ? null : transcript,
    model,
    position,
    onMove: seek,
  });
  // A note may reveal its bot's tiles, so it is shown only if that hand is visible.
  const isShown = (note: DecisionNote): boolean =>
    !note.reviewer && model.hands[note.seat] !== null;
  const notes = (transcript.rounds[round].notes ?? []).filter(
    (note) => note.at === frame + 1 && isShown(note),
  );
  const hasNotes = transcript.rounds.some((one) => one.notes?.some(isShown));
  const botNotes = hasNotes && <BotNotes model={model} notes={notes} />;
  return (
    <GameTable
      {...slots}
      model={model}
      keys={[
        ['← →', t('keys.event')],
        ['↑ ↓', t('keys.turn')],
        ['PgUp, PgDn', t('keys.round')],
        ['P', t('replay.play')],
        ['B, N', t('keys.mistake')],
      ]}
      opensPanel={props.opensPanel ?? (transcript.warnings.length > 0 && start.round === undefined)}
      advice={review.advice ?? botNotes}
      hand={review.hand ?? (hasNotes ? <ScoredHand model={model} notes={notes} /> : undefined)}
      tools={
        <>
          {slots.tools}
          <Download className="tool" name={name} load={() => transcript} />
        </>
      }
      onRound={(index) => seek({ round: index, frame: 0 })}
      controls={
        <PlaybackControls
          {...{ timeline, position, seat }}
          isPlaying={isPlaying && (next !== null || (isLive && table.step !== 'over'))}
          onMove={seek}
          onPlaying={setIsPlaying}
        />
      }
      switches={
        <>
          {onlySeat === null && (
            <>
              <SeatPicker model={model} onChange={setSeat} />
              <Switch isOn={showsHands} onChange={setShowsHands}>
                {t('replay.hands')}
              </Switch>
            </>
          )}
          {review.isOffered && (
            <Switch isOn={isReviewing} onChange={setIsReviewing}>
              {t('advice.review')}
            </Switch>
          )}
        </>
      }
      panel={
        <>
          <RecordWarnings transcript={transcript} />
          {slots.panel}
          {review.panel}
          {review.advice && botNotes}
          <Wall round={transcript.rounds[round]} table={table} />
        </>
      }
      resultControls={
        next && (
          <Button primary onClick={() => setRequested(next)}>
            {t('actions.ready')}
          </Button>
        )
      }
    />
  );
}
