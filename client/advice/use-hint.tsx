import { Lightbulb } from 'lucide-react';
import { use, useCallback, useState, type ReactNode } from 'react';
import type { Action } from '../../game/engine/actions';
import { hasChoice, type SeatView } from '../../game/engine/view';
import { Cause, LabelledButton } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import type { TableModel } from '../table/model';
import { AdviserContext } from './adviser';
import { OptionText } from './explanations';
import { ActionName } from './options';

export const HINT_KEY = 'h';

interface HintSlots {
  readonly button?: ReactNode;
  readonly note?: ReactNode;
  readonly action?: Action;
}

/** Provides the Hint button and the hint for the current decision, if all opponents are bots. */
export function useHint({ people }: TableModel, view: SeatView): HintSlots {
  const { t } = useText();
  const adviser = use(AdviserContext);
  const [requestedView, setRequestedView] = useState<SeatView | null>(null);
  const { value, problem } = useLoaded(
    useCallback(
      async () => requestedView && { requestedView, options: await adviser!.advise(requestedView) },
      [adviser, requestedView],
    ),
  );
  const hasHumanOpponent = people.some(({ isBot }, seat) => !isBot && seat !== view.seat);
  if (!adviser || !hasChoice(view) || hasHumanOpponent) return {};

  const isRequested = requestedView?.table.decision === view.table.decision;
  const options = isRequested && value?.requestedView === requestedView ? value.options : [];
  const best = options.at(0);
  return {
    action: best?.action,
    button: !best && (
      <LabelledButton
        className="action hint flex-row"
        icon={Lightbulb}
        label={t('advice.hint')}
        title={t('advice.hint')}
        aria-keyshortcuts={HINT_KEY}
        onClick={() => setRequestedView({ ...view })}
      />
    ),
    note: isRequested && (
      <section className="advice" role="status" aria-label={t('advice.hint')} tabIndex={0}>
        <p className="advice-head wrap-row">
          <b className="label">
            <Lightbulb aria-hidden /> {t('advice.hint')}
          </b>
          {best && <ActionName action={best.action} />}
        </p>
        {best && <OptionText view={view} option={best} options={options} />}
        {!best && (problem ? <Cause cause={problem} /> : t('loading'))}
      </section>
    ),
  };
}
