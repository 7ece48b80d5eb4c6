// Which of this frame's marks is which of the last frame's. Things keep their order, but come and go.

/** A move this long costs half as much as one of any length. */
const SCALE = 10;
/** Two of these cost more than any move, so a lone thing that jumps is still that thing. */
const GAP_COST = 0.6;
/** Fewer things than this may go while as many others come. */
const SLACK = 7;
const WIDEST_BAND = 64;

function moveCost(from: number[] = [], to: number[] = []): number {
  let distance = 0;
  for (let index = 0; index < to.length; index++) distance += Math.abs((to[index] ?? 0) - (from[index] ?? 0));
  return distance / (distance + SCALE);
}

export interface Alignment {
  /** For each mark, its index among those expected, or -1 if it is new. */
  origins: number[];
  cost: number;
}

/** It is an edit distance, within a band. */
export function align(expected: number[][], marks: number[][]): Alignment {
  const surplus = expected.length - marks.length;
  const inOrder = marks.map((_, index) => (index < expected.length ? index : -1));
  if (Math.abs(surplus) > WIDEST_BAND) return { origins: inOrder, cost: Infinity };
  const moves = surplus === 0 ? marks.map((mark, index) => moveCost(expected[index], mark)) : [Infinity];
  if (moves.every((cost) => cost < 0.25)) return { origins: inOrder, cost: moves.reduce((sum, cost) => sum + cost, 0) };

  // A cell is for the first `j` marks against the first `j + low + offset` of those expected.
  const low = Math.min(surplus, 0) - SLACK;
  const width = Math.abs(surplus) + SLACK * 2 + 1;
  const costs = new Float32Array((marks.length + 1) * width).fill(Infinity);
  const steps = new Int8Array(costs.length);
  const [MATCHED, CAME, WENT] = [0, 1, 2];
  const costAt = (j: number, offset: number) =>
    j < 0 || offset < 0 || offset >= width ? Infinity : (costs[j * width + offset] ?? Infinity);
  for (let j = 0; j <= marks.length; j++)
    for (let offset = 0; offset < width; offset++) {
      const i = j + low + offset;
      if (i < 0 || i > expected.length) continue;
      const matched = i > 0 && j > 0 ? costAt(j - 1, offset) + moveCost(expected[i - 1], marks[j - 1]) : Infinity;
      const [came, went] = [costAt(j - 1, offset + 1) + GAP_COST, costAt(j, offset - 1) + GAP_COST];
      const least = i === 0 && j === 0 ? 0 : Math.min(matched, came, went);
      costs[j * width + offset] = least;
      steps[j * width + offset] = least === matched ? MATCHED : least === came ? CAME : WENT;
    }

  const origins = marks.map(() => -1);
  for (let [j, offset] = [marks.length, surplus - low]; j > 0; ) {
    const step = steps[j * width + offset];
    // At the band's edge the true match may lie beyond, and each thing would seem to slide by as much in every frame.
    if (step === MATCHED && offset > 0 && offset < width - 1) origins[j - 1] = j - 1 + low + offset;
    if (step !== WENT) j--;
    offset += step === CAME ? 1 : step === WENT ? -1 : 0;
  }
  return { origins, cost: costAt(marks.length, surplus - low) };
}
