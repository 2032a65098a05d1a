export function report(what: string, figure: string, target: string, isMet: boolean): void {
  console.log(`${what.padEnd(38)}${figure.padEnd(47)} ${isMet ? 'meets' : 'MISSES'} ${target}`);
}
