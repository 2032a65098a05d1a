/** With a true minus sign, which is as wide as a plus sign. */
export function scoreText(score: number): string {
  return String(score).replace('-', '−');
}

/** A change, which always has a sign. One that rounds to nothing is neither gain nor loss. */
export function changeText(change: number, decimals = 0): string {
  const size = Math.abs(change).toFixed(decimals);
  if (Number(size) === 0) return `±${size}`;
  return (change > 0 ? '+' : '−') + size;
}
