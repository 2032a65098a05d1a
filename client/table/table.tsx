// The table, shared by play, spectating and replays. It contains no game rules: it draws a view
// model, and its parent fills the slots around the surface.
import { ArrowLeft, List, Settings, Volume2, VolumeX, X } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from 'react';
import type { Discard } from '../../game/engine/state';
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
import { HighlightsContext, TileRow, TileImage } from '../tiles/tile';
import { TouchedTileName } from '../tiles/touched-name';
import { discardsInOrder, type AnnouncedCall } from './changes';
import { isSameRound, type ResultSummary, type TableModelProps } from './model';
import { SettingsDialog, type KeyHelp } from './settings-dialog';
import { PlayerName, ConcealedHand, TableSurface } from './surface';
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

function Rounds({ model, onRound }: Props): ReactNode {
  const { t, roundName } = useText();
  const Row = onRound ? 'button' : 'div';
  const renderOutcome = ({ reason, winners }: ResultSummary): ReactNode => {
    if (winners.length === 0) return <bdi className="muted">{t(`endings.${reason}`)}</bdi>;
    return (
      <span className="winners muted">
        {winners.map(({ seat, points }) => (
          <span key={seat}>
            {points} <PlayerName name={model.people[seat].name} />
          </span>
        ))}
      </span>
    );
  };
  return (
    <section>
      <h2>{t('history.rounds')}</h2>
      <ol className="rounds">
        {model.rounds.map((round, index) => (
          <li key={index}>
            <Row
              className="row flex-row"
              aria-current={isSameRound(round, model.table)}
              onClick={onRound && (() => onRound(index))}
            >
              <span>{roundName(round)}</span>
              {round.result && renderOutcome(round.result)}
            </Row>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** The round's discards, newest first. They come from the table, so they survive a reload. */
function Discards({ model: { table, people } }: TableModelProps): ReactNode {
  const { t } = useText();
  const discards = discardsInOrder(table).toReversed();
  if (discards.length === 0) return null;

  const formatNote = ({ riichi }: Discard, call: AnnouncedCall | null): string =>
    [riichi && t('actions.riichi'), call && `→ ${t(`actions.${call}`)}`].filter(Boolean).join(' ');
  return (
    <section>
      <h2>{t('history.discards')}</h2>
      <ol className="discards" reversed>
        {discards.map(({ seat, discard, call }) => (
          <li key={discard.order} className="row flex-row">
            <TileImage tile={discard.tile} className={discard.drawn ? 'drawn' : undefined} />
            <bdi>{people[seat].name}</bdi>
            <em>{formatNote(discard, call)}</em>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** `wide` is for desktops, `tall` for phones in portrait, and `flat` for phones in landscape. */
type Layout = 'wide' | 'tall' | 'flat';

function useLayout(box: RefObject<Element | null>): Layout {
  const [layout, setLayout] = useState<Layout>('wide');
  useLayoutEffect(() => {
    const element = box.current!;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width < 1.15 * height) setLayout('tall');
      else setLayout(width >= 960 && height >= 480 ? 'wide' : 'flat');
    };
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
  const { sound } = useSettings();
  const box = useRef<HTMLDivElement>(null);
  const layout = useLayout(box);
  const { calls, speech } = useAnnouncements(model);
  const [showsSettings, setShowsSettings] = useState(false);
  const panel = useRef<HTMLElement>(null);
  const [wantsPanel, setWantsPanel] = useState<boolean | null>(props.opensPanel || null);
  const showsPanel = wantsPanel ?? layout === 'wide';
  const isSheet = showsPanel && layout !== 'wide';
  const closePanel = (): void => setWantsPanel(false);
  useKeys(panel, isSheet ? { Escape: closePanel } : {});

  // Close the sheet when a decision arrives, since it would cover the hand and the buttons.
  const [hadDecision, setHadDecision] = useState(hasDecision);
  if (hasDecision !== hadDecision) {
    setHadDecision(hasDecision);
    if (hasDecision && isSheet) closePanel();
  }

  const { rules, doraIndicators } = table;
  const indicators = Array.from({ length: INDICATORS }, (_, slot) => doraIndicators[slot] ?? null);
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
            {layout === 'wide' && (
              <IconButton
                icon={sound ? Volume2 : VolumeX}
                label={t('table.mute')}
                aria-pressed={!sound}
                onClick={() => updateSettings({ sound: !sound })}
              />
            )}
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
            {layout !== 'tall' && <span className="caption">{t('table.indicators')}</span>}
            <TileRow tiles={indicators} />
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
          {isSheet && <IconButton icon={X} label={t('close')} onClick={closePanel} />}
          {props.panel}
          <Rounds {...props} />
          {showsPanel && <Discards model={model} />}
        </aside>
      </div>

      <TouchedTileName />
      <p className="visually-hidden" aria-live="polite">
        {speech}
      </p>
      {showsSettings && (
        <SettingsDialog rules={rules} keys={keys} onClose={() => setShowsSettings(false)} />
      )}
    </div>
  );
}
