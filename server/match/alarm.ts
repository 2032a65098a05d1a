/** A timer that has one time at most. */
export class Alarm {
  private timeout: NodeJS.Timeout | undefined;
  private immediate: NodeJS.Immediate | undefined;

  constructor(private readonly ring: () => void) {}

  /** `time` is on the scale of `performance.now()`, and Infinity is never. */
  set(time: number): void {
    this.cancel();
    if (time === Infinity) return;
    const wait = time - performance.now();
    // Even without a wait, other matches get their turn in between.
    if (wait > 0) this.timeout = setTimeout(this.ring, Math.ceil(wait));
    else this.immediate = setImmediate(this.ring);
  }

  cancel(): void {
    clearTimeout(this.timeout);
    clearImmediate(this.immediate);
    this.timeout = this.immediate = undefined;
  }
}
