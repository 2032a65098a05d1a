import { useCallback, useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { InputError } from '../../game/errors';
import { CopyButton } from '../app/copy-button';
import { FullScreen, Waiting } from '../app/page';
import { LINKS, noteAddress } from '../app/routes';
import { useLoaded } from '../common/hooks';
import { loadTranscript } from '../lobby/api';
import { seatIn } from '../lobby/seats';
import { useText } from '../locales/text';
import { LONGEST_LINK, fromLinkText, toLinkText } from './record-link';
import { Replay, type Bookmark } from './replay';
import { isUnsaved, keepRecord, keptRecord } from './shelf';

function bookmarkIn(query: URLSearchParams, seat: number): Partial<Bookmark> {
  const number = (name: string): number | undefined =>
    /^\d{1,4}$/.test(query.get(name) ?? '') ? Number(query.get(name)) : undefined;
  return {
    round: number('round'),
    frame: number('step'),
    seat: number('seat') ?? seat,
    isReviewing: number('review') === 1,
  };
}

function queryOf({ round, frame, seat, isReviewing }: Bookmark): string {
  return `round=${round}&step=${frame}&seat=${seat}${isReviewing ? '&review=1' : ''}`;
}

interface AddressedProps extends ComponentProps<typeof Replay> {
  readonly query: URLSearchParams;
  /** The seat at the bottom, unless the address names one. */
  readonly seat?: number;
  /** The page's address with a query for its position. */
  readonly addressAt: (position: string) => string;
  /** The same for other people, where that differs; null if there can be none. */
  readonly linkAt?: ((position: string) => string) | null;
}

/** A replay whose address follows its position, its seat and its review. */
export function AddressedReplay(props: AddressedProps): ReactNode {
  const { query, seat = 0, addressAt, linkAt = addressAt, ...replay } = props;
  const { transcript } = replay;
  const { t } = useText();
  const [position, setPosition] = useState('');
  const onMove = useCallback((bookmark: Bookmark) => setPosition(queryOf(bookmark)), []);
  const address = position && addressAt(position);
  useEffect(() => (address ? noteAddress(address) : undefined), [address]);
  const loadLuck = useCallback(
    async () => (await import('../../analysis/luck/luck')).luckOf(transcript),
    [transcript],
  );
  return (
    <Replay
      {...replay}
      {...{ onMove, loadLuck }}
      start={bookmarkIn(query, seat)}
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

/** A record that this browser keeps, or one that comes inside the address and is then kept. */
export function OwnReplayPage({ query }: Props): ReactNode {
  const { t } = useText();
  const { value, problem } = useLoaded(
    useCallback(async () => {
      const sent = query.get('data');
      const kept = sent === null ? await keptRecord(query.get('record')!) : undefined;
      if (sent === null && !kept) throw new InputError(t('replay.notKept'));
      const packed = kept?.packed ?? fromLinkText(sent!);
      const transcript = (await import('./records')).transcriptOf(packed);
      const id = kept?.id ?? (await keepRecord(packed, transcript));
      return { id, transcript, data: toLinkText(packed) };
    }, [query, t]),
  );
  if (!value) return <Waiting title={t('replay.unreadable')} problem={problem} />;

  const { id, transcript, data } = value;
  const linkAt = (position: string): string => `${LINKS.replay}?${position}&data=${data}`;
  const fits = data.length <= LONGEST_LINK;
  return (
    <FullScreen>
      <AddressedReplay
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

/** A finished match of this server. */
export function MatchReplayPage({ id, query }: Props & { readonly id: string }): ReactNode {
  const { t } = useText();
  const { value: transcript, problem } = useLoaded(useCallback(() => loadTranscript(id), [id]));
  if (!transcript) return <Waiting title={t('replay.unreadable')} problem={problem} />;
  return (
    <FullScreen>
      <AddressedReplay
        {...{ transcript, query }}
        name={id}
        seat={Number(seatIn(id)?.playerID ?? 0)}
        exit={LINKS.home}
        addressAt={(position) => `${LINKS.matchReplay(id)}?${position}`}
      />
    </FullScreen>
  );
}
