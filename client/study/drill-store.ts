// The mistakes that the visitor has yet to decide again, kept in this browser.
import { useMemo } from 'react';
import type { Leaks } from '../../analysis/review/leaks';
import { acceptedAnswers, isClear, type Category } from '../../analysis/review/mistakes';
import { formatAction, parseAction } from '../../game/engine/actions';
import { InputError, catchInputError } from '../../game/errors';
import { parsePositionLine } from '../../records/position/read-line';
import { eitherCopy } from '../../records/position/suite';
import { formatPositionLine } from '../../records/position/write-line';
import { LocalStore, useLocalStore } from '../common/local-store';

/** The position and the actions are text, which every later release reads. */
export interface Drill {
  readonly position: string;
  /** The accepted answers, best first. */
  readonly answers: readonly string[];
  readonly played: string;
  readonly category: Category;
  /** The engine that gave the answers, if it was not NeuralBot. */
  readonly reviewer?: string;
}

const MAX_DRILLS = 200;

const drillStore = new LocalStore<{ drills: readonly Drill[] }>('drills', { drills: [] });

function isReadable({ position, answers, played }: Drill): boolean {
  const read = (): unknown => [
    parsePositionLine(position),
    ...[played, ...answers].map(parseAction),
  ];
  return !(catchInputError(read) instanceof InputError);
}

/** The drills in order. A damaged one is left out, so that it cannot block the others. */
export function useDrills(): readonly Drill[] {
  const { drills } = useLocalStore(drillStore);
  return useMemo(() => drills.filter(isReadable), [drills]);
}

function without(drills: readonly Drill[]): Drill[] {
  const positions = new Set(drills.map(({ position }) => position));
  return drillStore.get().drills.filter(({ position }) => !positions.has(position));
}

/** The clear mistakes among a review's examples, costliest first. */
export function drillsFrom({ categories }: Leaks<unknown>): Drill[] {
  return categories
    .flatMap(({ examples }) => examples.filter(isClear))
    .sort((a, b) => b.cost - a.cost)
    .map((mistake) => ({
      position: formatPositionLine(mistake.view),
      answers: acceptedAnswers(mistake).map((action) => formatAction(eitherCopy(action))),
      played: formatAction(mistake.played),
      category: mistake.category,
      reviewer: mistake.reviewer,
    }));
}

/** Puts drills first. Beyond the limit, those at the end are dropped. */
export function addDrills(drills: readonly Drill[]): void {
  drillStore.set({ drills: [...drills, ...without(drills)].slice(0, MAX_DRILLS) });
}

/** A solved drill is removed, and a missed one comes back after the others. */
export function finishDrill(drill: Drill, isSolved: boolean): void {
  drillStore.set({ drills: [...without([drill]), ...(isSolved ? [] : [drill])] });
}
