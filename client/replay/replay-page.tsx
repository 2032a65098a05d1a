import { useCallback, useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { CopyButton } from '../app/copy-button';
import { FullScreen, PendingPage } from '../app/page';
import { LINKS, replaceUrl } from '../app/routes';
import { useLoaded } from '../common/hooks';
import { loadTranscript } from '../lobby/api';
import { rememberedSeat } from '../lobby/seats';
import { useText } from '../locales/text';
import { MAX_LINK_LENGTH, fromBase64Url, toBase64Url } from './record-link';
import { isUnsaved, loadStoredRecord, storeRecord } from './record-store';
import { Replay, type Bookmark } from './replay';

function parseBookmark(query: URLSearchParams, seat: number): Partial<Bookmark> {
  const number = (name: string): number | undefined =>
    /^\d{1,4}$/.test(query.get(name) ?? '') ? Number(query.get(name)) : undefined;
  return {
    round: number('round'),
    frame: number('step'),
    seat: number('seat') ?? seat,
    isReviewing: number('review') === 1,
  };
}

function formatBookmark({ round, frame, seat, isReviewing }: Bookmark): string {
  return `round=${round}&step=${frame}&seat=${seat}${isReviewing ? '&review=1' : ''}`;
}

interface RoutedReplayProps extends ComponentProps<typeof Replay> {
  readonly query: URLSearchParams;
  /** The seat at the bottom of the table, unless the URL names one. */
  readonly seat?: number;
  /** Builds the page's URL from the query string of a position. */
  readonly addressAt: (position: string) => string;
  /** Builds a shareable link, if that differs from the page's URL. Null if there can be none. */
  readonly linkAt?: ((position: string) => string) | null;
}

/** A replay that keeps its position, seat and review setting in the URL. */
export function RoutedReplay(props: RoutedReplayProps): ReactNode {
  const { query, seat = 0, addressAt, linkAt = addressAt, ...replay } = props;
  const { transcript } = replay;
  const { t } = useText();
  const [position, setPosition] = useState('');
  const onMove = useCallback((bookmark: Bookmark) => setPosition(formatBookmark(bookmark)), []);
  const address = position && addressAt(position);
  useEffect(() => (address ? replaceUrl(address) : undefined), [address]);
  const loadLuck = useCallback(
    async () => (await import('../../analysis/luck/luck')).luckOf(transcript),
    [transcript],
  );
  return (
    <Replay
      {...replay}
      {...{ onMove, loadLuck }}
      start={parseBookmark(query, seat)}
      tools={
        linkAt && (
          <CopyButton className="tool" label={t('replay.copyLink')} link={linkAt(position)} />
        )
      }
    />
  );
}

interface Props {
  readonly query: URLSearchParams;
}

/** Replays a record that is stored in this browser, or one in the URL, which it then stores. */
export function StoredReplayPage({ query }: Props): ReactNode {
  const { t } = useText();
  const { value, problem } = useLoaded(
    useCallback(async () => {
      const sent = query.get('data');
      const stored = sent === null ? await loadStoredRecord(query.get('record')!) : undefined;
      if (sent === null && !stored) {
        throw Object.assign(new Error(t('replay.notKept')), { isTranslated: true });
      }
      const packed = stored?.packed ?? fromBase64Url(sent!);
      const transcript = (await import('./records')).readTranscript(packed);
      const id = stored?.id ?? (await storeRecord(packed, transcript));
      return { id, transcript, data: toBase64Url(packed) };
    }, [query, t]),
  );
  if (!value) return <PendingPage title={t('replay.unreadable')} problem={problem} />;

  const { id, transcript, data } = value;
  const linkAt = (position: string): string => `${LINKS.replay}?${position}&data=${data}`;
  const fits = data.length <= MAX_LINK_LENGTH;
  return (
    <FullScreen>
      <RoutedReplay
        {...{ transcript, query }}
        exit={LINKS.replay}
        addressAt={
          isUnsaved(id) && fits ? linkAt : (position) => `${LINKS.keptReplay(id)}&${position}`
        }
        linkAt={fits ? linkAt : null}
        panel={!fits && <p className="muted">{t('replay.tooLongForLink')}</p>}
      />
    </FullScreen>
  );
}

/** Replays a finished match from this server. */
export function MatchReplayPage({ id, query }: Props & { readonly id: string }): ReactNode {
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
