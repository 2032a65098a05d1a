import { Calculator, Copy } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { findSeatDecisions } from '../../records/decisions';
import { formatPositionLine } from '../../records/position/write-line';
import type { Transcript } from '../../records/record';
import { CopyButton } from '../app/page';
import { LINKS } from '../app/routes';
import { useText } from '../locales/text';
import type { Bookmark } from './replay';

interface Props {
  readonly transcript: Transcript;
  readonly bookmark: Bookmark;
}

/** Copies the viewer's current decision as a one-line position, or opens it in the calculator. */
export function PositionTools({ transcript, bookmark: { round, frame, seat } }: Props): ReactNode {
  const { t } = useText();
  const { rules } = transcript;
  const { events } = transcript.rounds[round];
  const decisions = useMemo(
    () => [...findSeatDecisions(rules, events, seat)],
    [rules, events, seat],
  );
  const view = decisions.find(({ at }) => at === frame + 1)?.view;
  const line = view && formatPositionLine(view);
  const analyse = t('replay.analyse');
  return (
    <div className="position-tools flex-row" title={line ? undefined : t('replay.noDecision')}>
      <CopyButton
        className="tool"
        icon={Copy}
        label={t('replay.copyPosition')}
        text={line}
        disabled={!line}
      />
      {line && (
        <a className="icon-button" href={LINKS.position(line)} aria-label={analyse} title={analyse}>
          <Calculator aria-hidden />
        </a>
      )}
    </div>
  );
}
