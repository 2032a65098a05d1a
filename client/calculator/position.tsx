// Displays a one-line position: what lies on the table, and NeuralBot's figures for each option.
import { use, useCallback, type ReactNode } from 'react';
import type { Advice } from '../../analysis/expert/advice';
import { distinctOptions } from '../../analysis/explanation/comparison';
import { seatWind } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { doraFrom } from '../../game/rules/tile-set';
import { turnOf } from '../../records/position/write-line';
import { AdviserContext } from '../advice/adviser';
import { gradeOfCost } from '../advice/classify';
import { OptionText } from '../advice/explanations';
import { ActionName, HIGH_DANGER_PERCENT, toPercent } from '../advice/options';
import { Problem } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { WithTerms } from '../guide/terms';
import { formatPoints, formatSigned, useText } from '../locales/text';
import { DiscardImage } from '../table/surface';
import { Melds } from '../tiles/melds';
import { HighlightsContext, TileRow } from '../tiles/tile';

interface Props {
  readonly view: SeatView;
}

/** The round, and each player's score, discards and melds, including any that were filled in. */
export function PositionTable({ view }: Props): ReactNode {
  const { t, roundName, windName } = useText();
  const { table } = view;
  const { rules, players, dealer, doraIndicators } = table;
  const dora = doraIndicators.map((indicator) => doraFrom(rules, indicator));
  const seats = players.map((_, wind) => (dealer + wind) % players.length);
  return (
    <section className="card position" aria-label={t('calculator.position')}>
      <p className="wrap-row">
        <b>{roundName(table)}</b>
        <span>{t('calculator.turn', { turn: turnOf(view) })}</span>
        <span>{t('table.tilesLeft', { tiles: table.tilesLeft })}</span>
        {table.sticks > 0 && <span>{`${t('table.sticks')} ${table.sticks}`}</span>}
        <span className="flex-row">
          <span className="caption">{t('table.indicators')}</span>
          <TileRow tiles={doraIndicators} />
        </span>
      </p>
      <HighlightsContext value={{ dora, pointed: null }}>
        {seats.map((seat) => {
          const { score, riichi, river } = players[seat];
          const name = windName(seatWind(table, seat));
          return (
            <div key={seat}>
              <p className="wrap-row">
                <b>{seat === view.seat ? t('calculator.you', { name }) : name}</b>
                <span className="muted">{formatPoints(score)}</span>
                {riichi !== 'none' && <em className="warning">{t('actions.riichi')}</em>}
                <Melds table={table} seat={seat} />
              </p>
              <div className="tiles" role="group" aria-label={t('table.river', { name })}>
                {river.map((discard) => (
                  <DiscardImage key={discard.order} {...{ discard, table }} />
                ))}
              </div>
            </div>
          );
        })}
      </HighlightsContext>
    </section>
  );
}

function OptionRow({ option, best }: Readonly<Record<'option' | 'best', Advice>>): ReactNode {
  const { t } = useText();
  const { kind, winChance, points, dealInChance } = option.reason;
  const cost = best.score - option.score;
  const format = (chance: number): string =>
    chance > 0 && toPercent(chance) === 0 ? '<1%' : `${toPercent(chance)}%`;
  return (
    <tr>
      <th scope="row">
        <ActionName action={option.action} />
      </th>
      <td>{kind === 'abort' ? '–' : format(winChance)}</td>
      <td>{winChance > 0 ? points : '–'}</td>
      <td data-sign={toPercent(dealInChance) >= HIGH_DANGER_PERCENT ? -1 : 0}>
        {format(dealInChance)}
      </td>
      <td data-grade={option === best ? 'best' : gradeOfCost(cost)}>
        {option === best ? t('advice.grades.best') : formatSigned(-cost, 3)}
      </td>
    </tr>
  );
}

const COLUMNS = ['win', 'value', 'danger', 'cost'] as const;

/** Each option's chance to win, the value of that win, and its chance to deal in, best first. */
export function PositionAdvice({ view }: Props): ReactNode {
  const { t } = useText();
  const adviser = use(AdviserContext)!;
  const { value, problem } = useLoaded(
    useCallback(async () => ({ view, options: await adviser.advise(view) }), [adviser, view]),
  );
  if (problem) return <Problem cause={problem} />;
  if (value?.view !== view) return <p className="muted">{t('calculator.thinking')}</p>;

  const options = distinctOptions(value.options);
  const [best] = options;
  return (
    <div className="position-advice grid-stack">
      <div>
        <ActionName action={best.action} />{' '}
        <OptionText view={view} option={best} options={options} />
      </div>
      <table aria-label={t('advice.options')}>
        <thead>
          <tr>
            <td />
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
                <WithTerms text={t(`calculator.columns.${column}`)} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {options.map((option) => (
            <OptionRow key={option.action} {...{ option, best }} />
          ))}
        </tbody>
      </table>
      <small>{t('calculator.estimates', { turn: turnOf(view) })}</small>
    </div>
  );
}
