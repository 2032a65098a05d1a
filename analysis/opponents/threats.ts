// Estimates each opponent's chance of tenpai, its waits and its hand value.
import type { Kind } from '../../game/tiles/tile';
import type { Estimators } from '../expert/estimators';
import type { ExpertParameters } from '../expert/parameters';
import { floatsByKind } from '../features/encoding';
import type { PlayerProfile, TableSummary } from '../features/table-summary';
import { DangerInput } from './models';

export interface Threat {
  readonly opponent: PlayerProfile;
  readonly tenpai: number;
  /** By kind, the chance of dealing in if the opponent is tenpai. */
  readonly danger: readonly number[];
  /** By kind, the chance of dealing in if the opponent reaches tenpai only later. */
  readonly laterDanger: readonly number[];
  /** The expected base points of a ron now on a plain tile, and on a dora. */
  readonly base: number;
  readonly baseOnDora: number;
  /** The expected base points of the opponent's win, whenever it comes. */
  readonly eventualBase: number;
}

/** The value model's unit is 1,000 points of a non-dealer's ron, which pays four times the base. */
export const BASE_PER_VALUE = 250;

export function estimateThreats(
  estimators: Estimators,
  { futureRiichiBase, futureRiichiBaseOfThree }: ExpertParameters,
  table: TableSummary,
): Threat[] {
  const futureBase = table.rules.seats === 3 ? futureRiichiBaseOfThree : futureRiichiBase;
  const threats: Threat[] = [];
  for (const opponent of table.opponents) {
    const baseWith = (winningDora: number): number =>
      BASE_PER_VALUE * estimators.value({ table, opponent, winningDora });
    const base = baseWith(0);
    const input = new DangerInput(table, opponent);
    const danger = floatsByKind((kind) => (input.select(kind) ? estimators.danger(input) : 0));
    threats.push({
      opponent,
      tenpai: opponent.inRiichi ? 1 : estimators.tenpai({ table, opponent }),
      danger,
      laterDanger: danger,
      base,
      baseOnDora: baseWith(1),
      eventualBase: opponent.isSilent ? futureBase : base,
    });
  }
  return threats;
}

/** The chance that any opponent wins on a discard of the kind. */
export function dealInRisk(
  threats: readonly Pick<Threat, 'tenpai' | 'danger'>[],
  kind: Kind,
): number {
  let passes = 1;
  for (const { tenpai, danger } of threats) passes *= 1 - tenpai * danger[kind];
  return 1 - passes;
}
