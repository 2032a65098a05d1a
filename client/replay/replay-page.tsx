// The pages that replay a record, and the URLs that address a position in it.
import { useCallback, useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import type { Transcript } from '../../records/record';
import { CopyButton, FullScreen, PendingPage } from '../app/page';
import { LINKS, useUrl } from '../app/routes';
import { useLoaded } from '../common/hooks';
import { loadTranscript, rememberedSeat } from '../lobby/api';
import { useText } from '../locales/text';
import { PositionTools } from './position-tools';
import { isUnsaved, loadStoredRecord, rememberSeat, storeRecord } from './record-store';
import { Replay, type Bookmark } from './replay';

/** Browsers accept about a million characters; a real game needs about two thousand. */
const MAX_LINK_LENGTH = 500_000;

function parseBookmark(query: URLSearchParams): Partial<Bookmark> {
  const number = (name: string): number | undefined =>
    /^\d{1,4}$/.test(query.get(name) ?? '') ? Number(query.get(name)) : undefined;
  return {
    round: number('round'),
    frame: number('step'),
    seat: number('seat'),
    isReviewing: number('review') === 1,
  };
}

/** Unless the URL says otherwise, a record that stores a review opens at that review. */
function startOf(
  { rounds }: Transcript,
  query: URLSearchParams,
  defaultSeat?: number,
): Partial<Bookmark> {
  const reviews = rounds.flatMap(({ notes = [] }) => notes.filter(({ reviewer }) => reviewer));
  const { seat = defaultSeat ?? reviews.at(0)?.seat, ...start } = parseBookmark(query);
  const opensReview = start.round === undefined && reviews.some((note) => note.seat === seat);
  return { ...start, seat, isReviewing: start.isReviewing || opensReview };
}

function formatBookmark({ round, frame, seat, isReviewing }: Bookmark): string {
  return `round=${round}&step=${frame}&seat=${seat}${isReviewing ? '&review=1' : ''}`;
}

interface RoutedReplayProps extends ComponentProps<typeof Replay> {
  readonly query: URLSearchParams;
  /** The seat at the bottom of the table, unless the URL names one. */
  readonly seat?: number;
  readonly onSeat?: (seat: number) => void;
  /** Builds the page's URL from the query string of a position. */
  readonly addressAt: (position: string) => string;
  /** Builds a shareable link, if that differs from the page's URL. Null if there can be none. */
  readonly linkAt?: ((position: string) => string) | null;
}

/** A replay that keeps its position, seat and review setting in the URL. */
export function RoutedReplay(props: RoutedReplayProps): ReactNode {
  const { query, seat, onSeat, addressAt, linkAt = addressAt, ...replay } = props;
  const { transcript } = replay;
  const { t } = useText();
  const [bookmark, onMove] = useState<Bookmark>();
  const position = bookmark ? formatBookmark(bookmark) : '';
  const shownSeat = bookmark?.seat;
  useEffect(() => (shownSeat === undefined ? undefined : onSeat?.(shownSeat)), [onSeat, shownSeat]);
  useUrl(position && addressAt(position));
  const loadLuck = useCallback(
    async () => (await import('../../analysis/luck/luck')).luckOf(transcript),
    [transcript],
  );
  return (
    <Replay
      {...replay}
      {...{ onMove, loadLuck }}
      start={startOf(transcript, query, seat)}
      panel={
        <>
          {bookmark && <PositionTools {...{ transcript, bookmark }} />}
          {replay.panel}
        </>
      }
      tools={
        linkAt && (
          <CopyButton className="tool" label={t('replay.copyLink')} link={linkAt(position)} />
        )
      }
    />
  );
}

interface OwnRecord {
  readonly transcript: Transcript;
  readonly seat?: number;
  readonly name?: string;
  /** Null for what is left of a cut link, which is neither stored nor shared. */
  readonly id: string | null;
  /** The record as a link's `data`. */
  readonly data: string;
}

/** Loads the record that a URL names, or the one that it holds, which it then stores. */
async function loadOwnRecord(query: URLSearchParams): Promise<OwnRecord | null> {
  const [{ linkDataFor, openLink }, { openPacked }] = await Promise.all([
    import('./links'),
    import('./records'),
  ]);
  let id = query.get('record');
  if (id === null) {
    const data = query.get('data') ?? '';
    const sent = await openLink(data, parseBookmark(query));
    if (sent.isCut) return { ...sent, id: null, data };
    id = await storeRecord(sent.packed, sent.transcript);
  }
  const stored = await loadStoredRecord(id);
  if (!stored) return null;
  const game = await openPacked(stored.packed);
  const { name, seat = game.seat } = stored;
  return { transcript: game.transcript, id, name, seat, data: await linkDataFor(game) };
}

/** Replays a record that is stored in this browser, or one in the URL. */
export function StoredReplayPage({ query }: { query: URLSearchParams }): ReactNode {
  const { t } = useText();
  const { value, problem } = useLoaded(useCallback(() => loadOwnRecord(query), [query]));
  const id = value?.id;
  const onSeat = useCallback((seat: number) => void (id && rememberSeat(id, seat)), [id]);
  if (!value) {
    const notKept = { message: t('replay.notKept'), isTranslated: true };
    const title = t(problem?.code?.startsWith('link') ? 'replay.badLink' : 'replay.unreadable');
    return <PendingPage title={title} problem={value === null ? notKept : problem} />;
  }

  const { transcript, name, seat, data } = value;
  const linkAt = (position: string): string => `${LINKS.replay}?${position}&data=${data}`;
  const fits = data.length <= MAX_LINK_LENGTH;
  const addressAt = (position: string): string =>
    !id || (isUnsaved(id) && fits) ? linkAt(position) : `${LINKS.keptReplay(id)}&${position}`;
  return (
    <FullScreen>
      <RoutedReplay
        {...{ transcript, query, name, seat, onSeat, addressAt }}
        exit={LINKS.replay}
        linkAt={id && fits ? linkAt : null}
        opensPanel={!id || undefined}
        panel={!fits && <p className="muted">{t('replay.tooLongForLink')}</p>}
      />
    </FullScreen>
  );
}

/** Replays a finished match from this server. */
export function MatchReplayPage({ id, query }: { id: string; query: URLSearchParams }): ReactNode {
  const { t } = useText();
  const { value: transcript, problem } = useLoaded(useCallback(() => loadTranscript(id), [id]));
  if (!transcript) return <PendingPage title={t('replay.unreadable')} problem={problem} />;
  return (
    <FullScreen>
      <RoutedReplay
        {...{ transcript, query }}
        name={id}
        seat={Number(rememberedSeat(id)?.playerID ?? 0)}
        exit={LINKS.home}
        addressAt={(position) => `${LINKS.matchReplay(id)}?${position}`}
      />
    </FullScreen>
  );
}
