// What the ladder's pages share.
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { resolveRules } from '../../game/rules/resolve';
import type { PublicLadder, Standing } from '../../protocol/ladders';
import { Button, Problem } from '../common/controls';
import { useTask } from '../common/hooks';
import { formatSigned, translateRules, useText } from '../locales/text';
import type { VisitedLadder } from './api';

export interface LadderProps {
  readonly ladder: VisitedLadder;
  /** Loads the ladder again, after a change. */
  readonly refresh: () => void;
}

/** What the standings are sorted by, and what the graph shows. */
export type Measure = 'rating' | 'totalPoints';

export function describeLadder(ladder: PublicLadder, t: TFunction): string {
  return [
    translateRules(resolveRules(ladder.rules), t),
    t('ladder.entrantCount', { count: ladder.entrantCount }),
    t('ladder.gameCount', { count: ladder.games }),
  ].join(' · ');
}

export function formatRatingInterval({ ratingCi95 }: Standing, t: TFunction): string {
  const [low, high] = ratingCi95?.map((end) => formatSigned(end)) ?? [];
  return ratingCi95 ? t('ladder.range', { low, high }) : '–';
}

export function LadderBadges({ ladder }: { readonly ladder: PublicLadder }): ReactNode {
  const { t } = useText();
  return (
    <>
      {ladder.unlisted && <span className="badge quiet">{t('lobby.unlisted')}</span>}
      {ladder.closedAt && <span className="badge">{t('ladder.closed')}</span>}
      {ladder.isFull && <span className="badge absent">{t('ladder.full')}</span>}
    </>
  );
}

export function Time({ at }: { readonly at: number }): ReactNode {
  const { language } = useText();
  const time = new Date(at);
  return (
    <time dateTime={time.toISOString()}>
      {time.toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })}
    </time>
  );
}

interface TaskButtonProps {
  /** Asked before the task runs. */
  readonly question?: string;
  readonly task: () => Promise<unknown>;
  readonly children: ReactNode;
}

/** A button that sends a request, and shows why if it fails. */
export function TaskButton({ question, task, children }: TaskButtonProps): ReactNode {
  const { run, isBusy, problem } = useTask();
  return (
    <>
      <Button disabled={isBusy} onClick={() => (!question || confirm(question)) && run(task)}>
        {children}
      </Button>
      {problem && <Problem cause={problem} />}
    </>
  );
}
