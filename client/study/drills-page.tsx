// Deals the visitor their own past mistakes, one at a time, to decide again.
import { useMemo, useState, type ComponentProps, type ReactNode } from 'react';
import { parseAction, type Action } from '../../game/engine/actions';
import type { SeatView } from '../../game/engine/view';
import { parsePositionLine } from '../../records/position/read-line';
import { isAccepted } from '../../records/position/suite';
import { ActionName } from '../advice/options';
import { Page } from '../app/page';
import { LINKS } from '../app/routes';
import { PositionAdvice, PositionTable } from '../calculator/position';
import { Button, Switch } from '../common/controls';
import { focusUnlessBusy, ignoreHeldEnter, isFirstClick } from '../common/keys';
import { useText } from '../locales/text';
import { buildActionMenu } from '../play/action-menu';
import { TileImage } from '../tiles/tile';
import { finishDrill, useDrills, type Drill } from './drill-store';
import { OwnHand } from './own-hand';

function Choices({
  view,
  onChoose,
}: {
  view: SeatView;
  onChoose(action: Action): void;
}): ReactNode {
  const { t } = useText();
  const [isRiichi, setIsRiichi] = useState(false);
  const { discards, riichis, buttons } = buildActionMenu(view);
  const byTile = isRiichi ? riichis : discards;
  const actionProps = (action: Action | null): ComponentProps<'button'> => ({
    disabled: action === null,
    onKeyDown: ignoreHeldEnter,
    onClick: (event) => isFirstClick(event) && onChoose(action!),
  });
  return (
    <>
      <OwnHand
        view={view}
        renderTile={(tile, index) =>
          view.table.offer ? (
            <TileImage tile={tile} />
          ) : (
            <button type="button" {...actionProps(byTile[index])}>
              <TileImage tile={tile} />
            </button>
          )
        }
      />
      <div className="wrap-row">
        <b>{t(view.table.offer ? 'study.askCall' : 'study.askDiscard')}</b>
        {riichis.some((action) => action !== null) && (
          <Switch isOn={isRiichi} onChange={setIsRiichi}>
            {t('actions.riichi')}
          </Switch>
        )}
        {buttons.map((action) => (
          <Button key={action} {...actionProps(action)}>
            <ActionName action={action} />
          </Button>
        ))}
      </div>
    </>
  );
}

interface Attempt {
  readonly drill: Drill;
  readonly action: Action;
  readonly isSolved: boolean;
}

function Verdict({ drill, action, isSolved }: Attempt): ReactNode {
  const { t } = useText();
  const best = drill.answers.map(parseAction);
  const rows = [
    [t('study.yourAnswer'), [action]],
    [drill.reviewer ?? 'NeuralBot', best],
    [t('study.inGame'), [parseAction(drill.played)]],
  ] as const;
  return (
    <div className="grid-stack" role="status">
      <strong data-solved={isSolved}>{t(isSolved ? 'study.solved' : 'study.missed')}</strong>
      <dl>
        {rows.map(([label, actions], row) => (
          <div key={row}>
            <dt>{label}</dt>
            <dd>
              {actions.map((one) => (
                <ActionName key={one} action={one} />
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface ProblemProps {
  readonly drill: Drill;
  readonly attempt: Attempt | null;
  onAttempt(attempt: Attempt | null): void;
}

function DrillProblem({ drill, attempt, onAttempt }: ProblemProps): ReactNode {
  const { t } = useText();
  const view = useMemo(() => parsePositionLine(drill.position), [drill.position]);
  const choose = (action: Action): void => {
    const isSolved = isAccepted(drill.answers.map(parseAction), action);
    finishDrill(drill, isSolved);
    onAttempt({ drill, action, isSolved });
  };
  const next = (): void => {
    onAttempt(null);
    scrollTo(0, 0);
  };
  return (
    <div className="columns drill">
      <PositionTable view={view} />
      <section className="card answer-card" data-answered={attempt !== null}>
        {attempt ? (
          <>
            <OwnHand view={view} />
            <Verdict {...attempt} />
            <p className="wrap-row">
              <Button
                primary
                ref={focusUnlessBusy}
                onKeyDown={ignoreHeldEnter}
                onClick={(event) => isFirstClick(event) && next()}
              >
                {t('study.next')}
              </Button>
              <a className="button" href={LINKS.position(drill.position)}>
                {t('study.analyse')}
              </a>
            </p>
            {!drill.reviewer && <PositionAdvice view={view} />}
          </>
        ) : (
          <Choices view={view} onChoose={choose} />
        )}
      </section>
    </div>
  );
}

export function DrillsPage(): ReactNode {
  const { t } = useText();
  const drills = useDrills();
  const [attempt, setAttempt] = useState<Attempt | null>(null);
  const drill = attempt?.drill ?? drills.at(0);
  return (
    <Page>
      <div className="study">
        <header className="wrap-row">
          <h1>{t('study.drills')}</h1>
          <span className="muted">{t('study.left', { drills: drills.length })}</span>
          <a href={LINKS.study}>{t('study.back')}</a>
        </header>
        {drill ? (
          <DrillProblem key={drill.position} {...{ drill, attempt }} onAttempt={setAttempt} />
        ) : (
          <p className="lead">{t('study.noDrills')}</p>
        )}
      </div>
    </Page>
  );
}
