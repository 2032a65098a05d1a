import { Check, Link } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { LabelledButton, TextField } from '../common/elements';
import { useTimeout } from '../common/hooks';
import { useText } from '../locales/text';
import { toAbsoluteUrl } from './routes';

const CONFIRMATION_MILLISECONDS = 2000;

interface Props {
  readonly label: string;
  readonly className?: string;
  /** A link of this app, starting with `#`. Defaults to the current URL. */
  readonly link?: string;
}

export function CopyButton({ label, className = 'button', link }: Props): ReactNode {
  const { t } = useText();
  const [isCopied, setIsCopied] = useState(false);
  useTimeout(() => setIsCopied(false), isCopied ? CONFIRMATION_MILLISECONDS : null);

  const copy = async (): Promise<void> => {
    const url = toAbsoluteUrl(link);
    try {
      await navigator.clipboard.writeText(url);
      setIsCopied(true);
    } catch {
      // The Clipboard API is unavailable over plain HTTP.
      prompt(label, url);
    }
  };
  return (
    <LabelledButton
      icon={isCopied ? Check : Link}
      label={isCopied ? t('copied') : label}
      aria-label={label}
      className={className}
      onClick={copy}
    />
  );
}

/** Shows a link in a read-only field, beside a button that copies it. */
export function LinkField({ label, link }: Omit<Props, 'className'>): ReactNode {
  const { t } = useText();
  return (
    <div className="share">
      <TextField
        label={label}
        readOnly
        value={toAbsoluteUrl(link)}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton label={t('room.copy')} link={link} />
    </div>
  );
}
