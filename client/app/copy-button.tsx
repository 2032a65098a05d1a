import { Check, Link } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTimeout } from '../common/hooks';
import { useText } from '../locales/text';

const CONFIRMATION_MILLISECONDS = 2000;

interface Props {
  readonly label: string;
  readonly className: string;
  /** One of ours, from its `#` on. By default the page's own address. */
  readonly link?: string;
}

export function CopyButton({ label, className, link }: Props): ReactNode {
  const { t } = useText();
  const [isCopied, setIsCopied] = useState(false);
  useTimeout(() => setIsCopied(false), isCopied ? CONFIRMATION_MILLISECONDS : null);

  const copy = async (): Promise<void> => {
    const address = link ? new URL(link, location.href).href : location.href;
    try {
      await navigator.clipboard.writeText(address);
      setIsCopied(true);
    } catch {
      // Pages served over plain HTTP have no clipboard.
      prompt(label, address);
    }
  };
  return (
    <button type="button" className={className} aria-label={label} onClick={copy}>
      {isCopied ? <Check aria-hidden /> : <Link aria-hidden />}
      <span>{isCopied ? t('copied') : label}</span>
    </button>
  );
}
