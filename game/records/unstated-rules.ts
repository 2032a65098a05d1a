import type { Rules } from '../rules/options';

/** The usual ways in which a game's ending differs from `rules`, for a record that does not say. */
export function endingsToTry(rules: Rules, isLengthKnown: boolean): Rules[] {
  const changes: Partial<Rules>[] = [
    ...(isLengthKnown ? [] : [{ length: 'east' } as const]),
    { extensionWinds: 0 },
    { dealerStop: 'never' },
    { bust: false },
  ];
  const all = changes.reduce(
    (variants, change) => [...variants, ...variants.map((variant) => ({ ...variant, ...change }))],
    [rules],
  );
  return [...all.slice(1), ...(isLengthKnown ? [] : [{ ...rules, length: 'one-round' } as const])];
}
