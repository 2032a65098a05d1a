// The table, shared by play, spectating and replays. It contains no game rules: it draws a view
// model, and its parent fills the slots around the surface.
import { ArrowLeft, List, Settings, Volume2, VolumeX, X } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from 'react';
import { INDICATORS } from '../../game/engine/wall';
import { doraFrom } from '../../game/rules/tile-set';
import type { Kind } from '../../game/tiles/tile';
import { IconButton } from '../common/controls';
import { useKeys } from '../common/keys';
import { updateSettings, useSettings } from '../common/settings';
import { GuideButton } from '../guide/terms';
import { useText } from '../locales/text';
import { ResultDialog } from '../results/result-dialog';
import { Melds } from '../tiles/melds';
import { HighlightsContext, TileRow } from '../tiles/tile';
import { Discards, Rounds } from './history';
import { SettingsDialog, type KeyHelp } from './settings-dialog';
import { ConcealedHand, TableSurface } from './surface';
import { useAnnouncements } from './use-announcements';
import { Notes, type NotesProps } from './waits';

/** The slots that the surrounding page can fill. */
export interface TableSlots {
  /** The link of the back button. */
  readonly exit?: string;
  /** Shown below the final ranking. */
  readonly endLinks?: ReactNode;
  /** Extra toolbar buttons. A phone has room for two, and shows only their icons. */
  readonly tools?: ReactNode;
  /** Shown at the top of the side panel. */
  readonly panel?: ReactNode;
}

interface Props extends TableSlots, NotesProps {
  /** Replaces the read-only display of the viewer's hand. */
  readonly hand?: ReactNode;
  /** Shown above the right end of the hand. */
  readonly controls?: ReactNode;
  readonly switches?: ReactNode;
  /** Shown below a round's result. */
  readonly resultControls?: ReactNode;
  /** A hint or a review. */
  readonly advice?: ReactNode;
  readonly pointed?: Kind | null;
  /** Whether the viewer has a decision to make. */
  readonly hasDecision?: boolean;
  /** Opens the side panel initially, even on a phone. */
  readonly opensPanel?: boolean;
  readonly keys?: KeyHelp;
  readonly onRound?: (index: number) => void;
}

const INDICATOR_SLOTS = [...Array(INDICATORS).keys()];

function MuteButton(): ReactNode {
  const { t } = useText();
  const { sound } = useSettings();
  return (
    <IconButton
      icon={sound ? Volume2 : VolumeX}
      label={t('table.mute')}
      aria-pressed={!sound}
      onClick={() => updateSettings({ sound: !sound })}
    />
  );
}

/** `wide` is for desktops, `tall` for phones in portrait, and `flat` for phones in landscape. */
type Layout = 'wide' | 'tall' | 'flat';

function layoutFor({ clientWidth: width, clientHeight: height }: Element): Layout {
  if (width < 1.15 * height) return 'tall';
  return width >= 960 && height >= 480 ? 'wide' : 'flat';
}

function useLayout(box: RefObject<Element | null>): Layout {
  const [layout, setLayout] = useState<Layout>('wide');
  useLayoutEffect(() => {
    const element = box.current!;
    const measure = (): void => setLayout(layoutFor(element));
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, [box]);
  return layout;
}

export function GameTable(props: Props): ReactNode {
  const { model, exit, tools, pointed = null, keys = [], hasDecision = false } = props;
  const { table, viewer } = model;
  const { t } = useText();
  const box = useRef<HTMLDivElement>(null);
  const layout = useLayout(box);
  const { calls, speech } = useAnnouncements(model);
  const [showsSettings, setShowsSettings] = useState(false);
  const panel = useRef<HTMLElement>(null);
  const [wantsPanel, setWantsPanel] = useState<boolean | null>(props.opensPanel || null);
  const showsPanel = wantsPanel ?? layout === 'wide';
  const isSheet = showsPanel && layout !== 'wide';
  useKeys(panel, isSheet ? { Escape: () => setWantsPanel(false) } : {});

  // Close the sheet when a decision arrives, since it would cover the hand and the buttons.
  const [hadDecision, setHadDecision] = useState(hasDecision);
  if (hasDecision !== hadDecision) {
    setHadDecision(hasDecision);
    if (hasDecision && isSheet) setWantsPanel(false);
  }

  const { rules, doraIndicators } = table;
  const highlights = useMemo(
    () => ({ dora: doraIndicators.map((indicator) => doraFrom(rules, indicator)), pointed }),
    [rules, doraIndicators, pointed],
  );

  return (
    <div ref={box} className="table" data-layout={layout} data-seats={rules.seats}>
      <div className="stage">
        <div className="side">
          <div className="tools">
            {exit && (
              <a
                className="icon-button"
                href={exit}
                aria-label={t('table.exit')}
                title={t('table.exit')}
              >
                <ArrowLeft aria-hidden />
              </a>
            )}
            {layout === 'wide' && <MuteButton />}
            <IconButton
              icon={Settings}
              label={t('settings.title')}
              onClick={() => setShowsSettings(true)}
            />
            <GuideButton page="howTo" />
            <IconButton
              icon={List}
              label={t('history.title')}
              aria-expanded={showsPanel}
              onClick={() => setWantsPanel(!showsPanel)}
            />
            {tools}
          </div>
          <div className="indicators" role="group" aria-label={t('table.indicators')}>
            <span className="caption">{t('table.indicators')}</span>
            <TileRow tiles={INDICATOR_SLOTS.map((slot) => doraIndicators[slot] ?? null)} />
          </div>
          {props.advice}
          <div className="switches">{props.switches}</div>
        </div>

        <HighlightsContext value={highlights}>
          <div className="surface-box">
            <TableSurface model={model} calls={calls} />
          </div>
          <div className="own" data-riichi={table.players[viewer].riichi !== 'none'}>
            {props.hand ?? <ConcealedHand model={model} seat={viewer} />}
            <Melds table={table} seat={viewer} />
          </div>
          <div className="prompt">
            <Notes {...props} />
            <div className="controls">{props.controls}</div>
          </div>
        </HighlightsContext>

        {table.result && calls.length === 0 && (
          <ResultDialog key={table.decision} model={model}>
            {table.step === 'over' ? props.endLinks : props.resultControls}
          </ResultDialog>
        )}
        <aside
          ref={panel}
          data-sheet={isSheet}
          className="panel"
          aria-label={t('history.title')}
          tabIndex={0}
          hidden={!showsPanel}
        >
          <IconButton icon={X} label={t('close')} onClick={() => setWantsPanel(false)} />
          {props.panel}
          <Rounds model={model} onRound={props.onRound} />
          {showsPanel && <Discards model={model} />}
        </aside>
      </div>

      <p className="visually-hidden" aria-live="polite">
        {speech}
      </p>
      {showsSettings && (
        <SettingsDialog rules={rules} keys={keys} onClose={() => setShowsSettings(false)} />
      )}
    </div>
  );
}
