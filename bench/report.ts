/** Prints one measurement, and whether it meets its target if it has one. */
export function report(label: string, figure: string, target?: string, isMet?: boolean): void {
  const verdict = target === undefined ? '' : `${isMet ? 'meets' : 'MISSES'} ${target}`;
  console.log(`${label.padEnd(37)} ${figure.padEnd(47)} ${verdict}`.trimEnd());
}

export function formatRate(perSecond: number): string {
  return `${Number(perSecond.toPrecision(3)).toLocaleString('en-US')}/s`;
}
