import { useCallback, useState, type ReactNode } from 'react';
import type { Transcript } from '../../game/records/record';
import { CopyButton } from '../app/copy-button';
import { FullScreen, Waiting } from '../app/page';
import { LINKS, navigate, noteAddress } from '../app/routes';
import { useLoaded } from '../common/hooks';
import { loadTranscript, recordAddress } from '../lobby/api';
import { seatIn } from '../lobby/seats';
import { useText } from '../locales/text';
import { DownloadLinks } from '../results/download-links';
import { OpenRecord } from './open-record';
import { Replay, type Bookmark } from './replay';

const OPENED = `${LINKS.replay}?opened`;

/** A record of the visitor's own. It has an address, so that going back closes it. */
export function OwnReplayPage({ query }: { readonly query: URLSearchParams }): ReactNode {
  const [transcript, setTranscript] = useState<Transcript | null>(null);
  const show = (opened: Transcript): void => {
    setTranscript(opened);
    navigate(OPENED);
  };
  if (!transcript || !query.has('opened')) return <OpenRecord onOpen={show} />;
  return (
    <FullScreen>
      <Replay transcript={transcript} exit={LINKS.replay} />
    </FullScreen>
  );
}

function bookmarkIn(query: URLSearchParams, seat: number): Partial<Bookmark> {
  const number = (name: string): number | undefined =>
    /^\d{1,4}$/.test(query.get(name) ?? '') ? Number(query.get(name)) : undefined;
  return { round: number('round'), frame: number('step'), seat: number('seat') ?? seat };
}

interface Props {
  readonly id: string;
  readonly query: URLSearchParams;
}

/** A finished match of this server. The address follows the position. */
export function MatchReplayPage({ id, query }: Props): ReactNode {
  const { t } = useText();
  const { value: transcript, problem } = useLoaded(useCallback(() => loadTranscript(id), [id]));
  const onMove = useCallback(
    (bookmark: Bookmark) =>
      noteAddress(LINKS.matchReplay(id, { ...bookmark, step: bookmark.frame })),
    [id],
  );
  if (!transcript) return <Waiting title={t('replay.unreadable')} problem={problem} />;
  return (
    <FullScreen>
      <Replay
        transcript={transcript}
        start={bookmarkIn(query, Number(seatIn(id)?.playerID ?? 0))}
        exit={LINKS.home}
        endLinks={
          <DownloadLinks
            addressOf={(format) => recordAddress(id, format)}
            rules={transcript.rules}
          />
        }
        switches={<CopyButton className="switch plain" label={t('replay.copyLink')} />}
        onMove={onMove}
      />
    </FullScreen>
  );
}
