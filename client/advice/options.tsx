// Displays a bot's options for hints, reviews and notes: as text, and above the tiles of a hand.
import { clsx } from 'clsx';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import type { Reason } from '../../analysis/expert/advice';
import { distinctOptions } from '../../analysis/explanation/comparison';
import { actionInfo, type Action } from '../../game/engine/actions';
import type { Tile } from '../../game/tiles/tile';
import type { DecisionNote, ScoredOption } from '../../records/notes';
import { WithTerms } from '../guide/terms';
import { useText } from '../locales/text';
import { concealedTiles, drawnTileIndex, type TableModelProps } from '../table/model';
import { ConcealedHand } from '../table/surface';
import { TileRow, TileImage } from '../tiles/tile';
import type { Grade } from './classify';

export function ActionName({ action }: { readonly action: Action }): ReactNode {
  const { t } = useText();
  const { type, tiles } = actionInfo(action);
  return (
    <span className="action-name">
      <span data-action={type}>{t(`actions.${type}`)}</span>
      {tiles.length > 0 && (
        <>
          {' '}
          <TileRow tiles={tiles} />
        </>
      )}
    </span>
  );
}

export const toPercent = (chance: number): number => Math.round(100 * chance);

function formatStats(reason: Reason, t: TFunction): string[] {
  const { kind, shanten, ukeire: tiles, winChance, points, dealInChance } = reason;
  if (kind === 'win' || kind === 'abort') return [];
  const isFold = kind === 'fold';
  const stats = [
    ...(shanten > 0
      ? [t('advice.figures.shanten', { shanten }), t('advice.figures.useful', { tiles })]
      : [t('advice.figures.waits', { tiles })]),
    winChance >= 0.01
      ? t('advice.figures.win', { percent: toPercent(winChance), points })
      : t('advice.figures.noWin'),
  ];
  if (dealInChance >= 0.01) {
    return [...stats, t('advice.figures.dealIn', { percent: toPercent(dealInChance) })];
  }
  return isFold && reason.discard !== null ? [...stats, t('advice.figures.safe')] : stats;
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
export const HIGH_DANGER_PERCENT = 5;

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

const sortedOptions = ({ options = [], action }: DecisionNote): ScoredOption[] =>
  distinctOptions(
    options.toSorted((a, b) => b.score - a.score),
    action,
  );

/** Bots score on any scale, so the format is compact. */
function formatOptionScore(score: number, digits: number): string {
  const options = { notation: 'compact', maximumSignificantDigits: digits } as const;
  return score.toLocaleString('en', options).replace('-', '−');
}

/** A tile has room for about four characters. */
export function formatTileScore(score: number): string {
  return formatOptionScore(score, 2).replace(/^(−?)0\./, '$1.');
}

interface BotNotesProps extends TableModelProps {
  /** The notes of the decisions at the current replay position. */
  readonly notes: readonly DecisionNote[];
}

/** The notes and scored options that bots attached to their decisions. */
export function BotNotes({ model, notes }: BotNotesProps): ReactNode {
  const { t } = useText();
  return (
    <section className="advice bot-notes" aria-label={t('advice.notes')} tabIndex={0}>
      {notes.length === 0 && <p className="muted">{t('advice.noNote')}</p>}
      {notes.map((decision) => (
        <div key={decision.seat}>
          <p className="advice-head wrap-row">
            <bdi className="label">{model.people[decision.seat].name}</bdi>
            <ActionName action={decision.action} />
          </p>
          {decision.note && <p className="reason">{decision.note}</p>}
          <ol className="options" aria-label={t('advice.options')}>
            {sortedOptions(decision).map(({ action, score, note }, index) => (
              <li key={index} className="flex-row" data-played={action === decision.action}>
                <ActionName action={action} />
                <b>{formatOptionScore(score, 4)}</b>
                {note && <small>{note}</small>}
              </li>
            ))}
          </ol>
        </div>
      ))}
    </section>
  );
}

export function ScoredHand({ model, notes }: BotNotesProps): ReactNode {
  const { t } = useText();
  const own = notes.find(({ seat }) => seat === model.viewer);
  const marks = (own ? sortedOptions(own) : []).map(({ action, score }, rank): TileAnnotation => ({
    action,
    score: formatTileScore(score),
    grade: rank === 0 ? 'best' : undefined,
    ariaNotes: [t('advice.score', { score: formatOptionScore(score, 4) })],
  }));
  return <AnnotatedHand model={model} marks={marks} played={own?.action} />;
}
