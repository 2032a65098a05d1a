/** Formats points with a Unicode minus sign, which is as wide as a plus sign. */
export function scoreText(score: number): string {
  return String(score).replace('-', '−');
}

/** Formats a number with a sign: +, − or, if it rounds to zero, ±. */
export function changeText(change: number, decimals = 0): string {
  const size = Math.abs(change).toFixed(decimals);
  if (Number(size) === 0) return `±${size}`;
  return (change > 0 ? '+' : '−') + size;
}
