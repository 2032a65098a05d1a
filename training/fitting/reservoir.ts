import type { LinearModel } from '../../analysis/models/linear-model';
import { randomBelow, type Random } from '../../game/random/fast';

/** A reservoir sample: at most `limit` uniformly chosen examples for one model, as numeric rows. */
export class Reservoir {
  /** A row holds the features, then the outcome and the exposure. */
  private readonly width: number;
  size = 0;
  private seen = 0;
  private cells = new Float32Array(0);
  private readonly features: readonly ((of: never) => number | boolean)[];

  constructor(
    readonly model: LinearModel<never>,
    private readonly limit: number,
    private readonly random: Random,
  ) {
    this.features = Object.values(model.features);
    this.width = this.features.length + 2;
  }

  add(example: unknown, outcome: number, exposure: number): void {
    const index = this.seen++ < this.limit ? this.size++ : randomBelow(this.random, this.seen);
    if (index >= this.limit) return;
    if (this.size * this.width > this.cells.length) {
      const larger = new Float32Array(Math.min(this.limit, 2 * this.size) * this.width);
      larger.set(this.cells);
      this.cells = larger;
    }
    const values = this.features.map((feature) => Number(feature(example as never)));
    this.cells.set([...values, outcome, exposure], index * this.width);
  }

  forEach(visit: (features: Float32Array, outcome: number, exposure: number) => void): void {
    const { cells, width } = this;
    for (let end = width; end <= this.size * width; end += width) {
      visit(cells.subarray(end - width, end - 2), cells[end - 2], cells[end - 1]);
    }
  }
}
