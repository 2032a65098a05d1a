import { Download as DownloadIcon } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { InputError } from '../../game/errors';
import { FORMATS } from '../../records/formats';
import type { Transcript } from '../../records/record';
import { Problem, Dialog, LabelledButton } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';

const DOWNLOAD_FORMATS = ['riichi', 'tenhou', 'mjai'] as const;

const MAX_NAME_LENGTH = 60;

interface RecordFile {
  readonly format: (typeof DOWNLOAD_FORMATS)[number];
  readonly name: string;
  readonly url: string;
}

/** Creates a blob URL of the game in each format that can represent it. */
async function createFiles(transcript: Transcript, name?: string): Promise<RecordFile[]> {
  const stem =
    name ?? (transcript.players.filter(Boolean).join('-').slice(0, MAX_NAME_LENGTH) || 'game');
  const { writeRecord } = await import('../../records/write');
  return DOWNLOAD_FORMATS.flatMap((format) => {
    try {
      const text = writeRecord(transcript, format);
      const file = new Blob([text], { type: 'application/octet-stream' });
      return { format, name: stem + FORMATS[format], url: URL.createObjectURL(file) };
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

interface Props {
  readonly load: () => Transcript | Promise<Transcript>;
  /** The file name, without its extension. It defaults to the players' names. */
  readonly name?: string;
  readonly className?: string;
}

function Links({ load, name }: Props): ReactNode {
  const { t } = useText();
  // A game in progress is saved as it was when the dialog opened.
  const [loadOnce] = useState(() => load);
  const { value: files, problem } = useLoaded(
    useCallback(async () => createFiles(await loadOnce(), name), [loadOnce, name]),
  );
  useEffect(() => () => files?.forEach(({ url }) => URL.revokeObjectURL(url)), [files]);
  if (problem) return <Problem cause={problem} />;
  if (!files) return <p className="muted">{t('loading')}</p>;
  return files.map(({ format, name, url }) => (
    <a key={format} className="button" href={url} download={name}>
      <DownloadIcon aria-hidden />
      {t(`results.formats.${format}`)}
    </a>
  ));
}

/** A button that downloads a game's record in a choice of formats, generated in the browser. */
export function Download({ className = 'button', ...game }: Props): ReactNode {
  const { t } = useText();
  const [isOpen, setIsOpen] = useState(false);
  const label = t('results.download');
  return (
    <>
      <LabelledButton
        className={className}
        icon={DownloadIcon}
        label={label}
        onClick={() => setIsOpen(true)}
      />
      {isOpen && (
        <Dialog title={label} onClose={() => setIsOpen(false)}>
          <Links {...game} />
        </Dialog>
      )}
    </>
  );
}
