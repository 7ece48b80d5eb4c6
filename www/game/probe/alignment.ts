// Which of this frame's marks is which of the last frame's. Most things keep their order, but they come and go.

/** A move this long costs half as much as one of any length. */
const SCALE = 10;
/** Two of these cost more than any move, so a lone thing that jumps is still that thing. */
const GAP_COST = 0.6;
const SMALL_MOVE_COST = 0.25;
/** Fewer things than this may go while as many others come. */
const SLACK = 7;
const WIDEST_BAND = 64;
const MOST_REORDERED = 64;
const FEWEST_STRIPS = 48;
/** What a strip pays to keep its place, however its look changes, is less than a move of one pixel costs. */
const STRIP_SHARE = 0.05;

/**
 * The axis along which many marks keep their places, as the strips of a raycaster's walls do. Their looks pass from
 * one to the next, so by look each would seem to slide by a strip in every frame, on any display.
 */
function stripAxis(expected: number[][], marks: number[][]): number | undefined {
  if (marks.length < FEWEST_STRIPS) return undefined;
  return [0, 1].find((axis) => {
    const [before, places] = [new Set(expected.map((it) => it[axis])), new Set(marks.map((it) => it[axis]))];
    return [...places].filter((place) => before.has(place)).length >= Math.max(FEWEST_STRIPS, places.size / 2);
  });
}

function moveCost(axis: number | undefined, from: number[] = [], to: number[] = []): number {
  let distance = 0;
  for (let index = 0; index < to.length; index++) distance += Math.abs((to[index] ?? 0) - (from[index] ?? 0));
  return (distance / (distance + SCALE)) * (axis !== undefined && from[axis] === to[axis] ? STRIP_SHARE : 1);
}

/** Finds those that have only changed their order, as things that are sorted by depth do when they pass each other. */
function reordered(origins: number[], expected: number[][], marks: number[][], axis: number | undefined): number[] {
  const isNear = (origin: number, mark: number) =>
    origin >= 0 && moveCost(axis, expected[origin], marks[mark]) < SMALL_MOVE_COST;
  const loose = [...marks.keys()].filter((mark) => !isNear(origins[mark] ?? -1, mark));
  if (loose.length === 0 || loose.length > MOST_REORDERED) return origins;
  const settled = new Set(origins.filter(isNear));
  const free = new Set([...expected.keys()].filter((origin) => !settled.has(origin)));
  const found = new Map<number, number>();
  for (const mark of loose) {
    const origin = [...free].find((each) => isNear(each, mark));
    if (origin !== undefined && free.delete(origin)) found.set(mark, origin);
  }
  return origins.map((origin, mark) => found.get(mark) ?? (settled.has(origin) || free.has(origin) ? origin : -1));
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
  const axis = stripAxis(expected, marks);
  const moves = surplus === 0 ? marks.map((mark, index) => moveCost(axis, expected[index], mark)) : [Infinity];
  const cost = moves.reduce((sum, each) => sum + each, 0);
  // Strips are so close that a move to the next is a small one.
  const isPlain = axis === undefined ? moves.every((each) => each < SMALL_MOVE_COST) : cost < GAP_COST * 2;
  if (isPlain) return { origins: inOrder, cost };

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
      const matched = i > 0 && j > 0 ? costAt(j - 1, offset) + moveCost(axis, expected[i - 1], marks[j - 1]) : Infinity;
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
  return { origins: reordered(origins, expected, marks, axis), cost: costAt(marks.length, surplus - low) };
}
