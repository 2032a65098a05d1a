import { Check, Link } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTimeout } from '../common/hooks';
import { useText } from '../locales/text';

const CONFIRMATION_MILLISECONDS = 2000;

/** Copies the page's address. */
export function CopyButton({
  label,
  className,
}: Readonly<Record<'label' | 'className', string>>): ReactNode {
  const { t } = useText();
  const [isCopied, setIsCopied] = useState(false);
  useTimeout(() => setIsCopied(false), isCopied ? CONFIRMATION_MILLISECONDS : null);

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(location.href);
      setIsCopied(true);
    } catch {
      // Pages served over plain HTTP have no clipboard.
      prompt(label, location.href);
    }
  };
  return (
    <button type="button" className={className} aria-label={label} onClick={copy}>
      {isCopied ? <Check aria-hidden /> : <Link aria-hidden />}
      <span>{isCopied ? t('copied') : label}</span>
    </button>
  );
}
