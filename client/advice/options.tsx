// Displays a bot's options for hints, reviews and notes: as text, and above the tiles of a hand.
import { clsx } from 'clsx';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import type { Reason } from '../../analysis/expert/advice';
import { actionInfo, type Action } from '../../game/engine/actions';
import type { SeatView } from '../../game/engine/view';
import type { Tile } from '../../game/tiles/tile';
import { WithTerms } from '../guide/terms';
import { useText } from '../locales/text';
import { concealedTiles, drawnTileIndex, type TableModelProps } from '../table/model';
import { ConcealedHand } from '../table/surface';
import { TileRow, TileImage } from '../tiles/tile';
import { explanationKey, type Grade } from './classify';

export function ActionName({ action }: { readonly action: Action }): ReactNode {
  const { t } = useText();
  const { type, tiles } = actionInfo(action);
  return (
    <span className="action-name">
      <span data-action={type}>{t(`actions.${type}`)}</span> <TileRow tiles={tiles} />
    </span>
  );
}

export const toPercent = (chance: number): number => Math.round(100 * chance);

function formatStats(reason: Reason, t: TFunction): string[] {
  const { kind, shanten, ukeire: tiles, winChance, points, dealInChance } = reason;
  if (kind === 'win' || kind === 'abort') return [];
  const danger =
    dealInChance >= 0.01 ? [t('advice.figures.dealIn', { percent: toPercent(dealInChance) })] : [];
  if (kind === 'fold') {
    return danger.length > 0 || dealInChance === 0 ? danger : [t('advice.figures.safe')];
  }
  return [
    ...(shanten > 0
      ? [t('advice.figures.shanten', { shanten }), t('advice.figures.useful', { tiles })]
      : [t('advice.figures.waits', { tiles })]),
    winChance >= 0.01
      ? t('advice.figures.win', { percent: toPercent(winChance), points })
      : t('advice.figures.noWin'),
    ...danger,
  ];
}

export function ReasonStats({ reason }: { readonly reason: Reason }): ReactNode {
  const { t } = useText();
  return (
    <span className="figures muted wrap-row">
      {formatStats(reason, t).map((stat) => (
        <span key={stat}>
          <WithTerms text={stat} />
        </span>
      ))}
    </span>
  );
}

interface ReasonProps {
  readonly reason: Reason;
  readonly view: SeatView;
}

/** Explains an option in one sentence, followed by its statistics. */
export function ReasonText({ reason, view }: ReasonProps): ReactNode {
  const { t } = useText();
  return (
    <>
      <span className="reason">
        <WithTerms text={t(`advice.reasons.${explanationKey(reason, view)}`)} />
      </span>
      <ReasonStats reason={reason} />
    </>
  );
}

/** A bot's evaluation of one option, shown above the tile that the option discards. */
export interface TileAnnotation {
  readonly action: Action;
  readonly score: string;
  /** The deal-in probability, in percent. */
  readonly danger?: number;
  readonly grade?: Grade;
  /** The score and the danger as text for screen readers. */
  readonly ariaNotes: readonly string[];
}

/** A deal-in probability from this value up is highlighted. */
const HIGH_DANGER_PERCENT = 5;

function discardsTile(action: Action | undefined, tile: Tile | null): boolean {
  if (action === undefined) return false;
  const { type, tiles } = actionInfo(action);
  return (type === 'discard' || type === 'riichi') && tiles[0] === tile;
}

interface Props extends TableModelProps {
  /** Sorted best first. Each tile shows the best option that discards it. */
  readonly marks: readonly TileAnnotation[];
  readonly played?: Action;
}

/** The viewer's hand, with a bot's evaluation above each tile. */
export function AnnotatedHand({ model, marks, played }: Props): ReactNode {
  const { t } = useText();
  const playedInfo = played === undefined ? undefined : actionInfo(played);
  const tiles = concealedTiles(model, model.viewer);
  const playedAt = playedInfo?.drawn
    ? drawnTileIndex(model.table, tiles)
    : tiles.findIndex((tile) => discardsTile(played, tile));
  const renderTile = (tile: Tile | null, index: number, className: string): ReactNode => {
    const mark = marks.find(({ action }) => discardsTile(action, tile));
    const notes = [...(index === playedAt ? [t('advice.played')] : []), ...(mark?.ariaNotes ?? [])];
    return (
      <span key={index} className={className}>
        <span className="mark flex-row" aria-hidden>
          <b data-grade={mark?.grade}>{mark?.score}</b>
          {mark?.danger !== undefined && (
            <small data-high={mark.danger >= HIGH_DANGER_PERCENT}>{mark.danger}%</small>
          )}
        </span>
        <TileImage tile={tile} notes={notes} className={clsx({ newest: index === playedAt })} />
      </span>
    );
  };
  return <ConcealedHand {...{ model, renderTile }} seat={model.viewer} className="marked" />;
}
