import { X } from 'lucide-react';
import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { useText } from '../locales/text';
import { IconButton } from './controls';

interface DialogProps {
  readonly title: string;
  readonly className?: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** The dialog is the event target for its scroll bar too, so check the pointer's position. */
function isOnBackdrop({ target, currentTarget, clientX: x, clientY: y }: PointerEvent): boolean {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}

/** A modal dialog, or a bottom sheet on a phone. It is open while it is mounted. */
export function Dialog({ title, className, onClose, children }: DialogProps): ReactNode {
  const { t } = useText();
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current!.close();
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog
      ref={dialog}
      className={className}
      aria-label={title}
      onClose={onClose}
      onPointerDown={(event) => isOnBackdrop(event) && close()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label={t('close')} onClick={close} />
      </header>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
