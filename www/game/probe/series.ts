// Turns what was followed into series, and picks those that are worth sending.
import type { Series } from "../protocol";
import { framesOf } from "./stack";
import type { Layer, Track } from "./tracks";

const MOST_SERIES = 400;
/** The tiles of a map all move alike, and a few can stand for them. */
const MOST_ALIKE = 4;
/** What is gone sooner is a spark, or was mistaken for something new. */
const LASTING_MS = 150;
/** A width that is worked out from two edges is this unsteady. */
const NOISE = 1e-6;
const ARRIVALS = "arrivals";

const idOf = (layer: Layer, track: number | typeof ARRIVALS, column = 0): string =>
  JSON.stringify([layer.style.key, track, column]);

export function trackOf(layers: Map<string, Layer>, id: string): { layer?: Layer; track?: Track; column: number } {
  const [key, index, column] = JSON.parse(id) as [string, number, number];
  const layer = layers.get(key);
  return { layer, track: layer?.tracks[index], column };
}

/** Its value at each change of any of the track's. */
function changesOf({ changes, mark }: Track, column: number): number[] {
  const width = mark.values.length + 1;
  return Array.from({ length: changes.length / width }, (_, row) => changes[row * width + 1 + column] ?? 0);
}

/** Equal for coordinates that move alike, and nothing for one that stands still. */
function motionOf(values: number[]): string | undefined {
  let travel = 0;
  for (let index = 1; index < values.length; index++)
    travel += Math.abs((values[index] ?? 0) - (values[index - 1] ?? 0));
  return travel > NOISE
    ? `${travel.toPrecision(4)} ${((values.at(-1) ?? 0) - (values[0] ?? 0)).toPrecision(3)}`
    : undefined;
}

/** Takes one from each list in turn, so that a short list is never crowded out. */
function inTurn<T>(lists: T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

const lifeMs = ({ times }: Layer, track: Track): number =>
  (times[track.lastFrame] ?? 0) - (times[track.changes[0] ?? 0] ?? 0);

function movingIds(layer: Layer): string[] {
  const alike = new Map<string, string[]>();
  for (const [index, track] of layer.tracks.entries())
    for (const column of track.mark.values.keys()) {
      const motion = motionOf(changesOf(track, column));
      if (motion === undefined || (lifeMs(layer, track) < LASTING_MS && !layer.alive.includes(track))) continue;
      const ids = alike.get(motion) ?? [];
      // The last to be drawn is kept, because that is often the player.
      ids[Math.min(ids.length, MOST_ALIKE - 1)] = idOf(layer, index, column);
      alike.set(motion, ids);
    }
  const groups = [...alike.values()];
  const fromBothEnds = inTurn([groups.slice(0, groups.length >> 1), groups.slice(groups.length >> 1).reverse()]);
  return [...(arrivalTimes(layer).length > 2 ? [idOf(layer, ARRIVALS)] : []), ...inTurn(fromBothEnds)];
}

export const pickIds = (layers: Iterable<Layer>): string[] => inTurn([...layers].map(movingIds)).slice(0, MOST_SERIES);

const arrivalTimes = (layer: Layer): number[] =>
  layer.tracks
    .filter((track) => lifeMs(layer, track) >= LASTING_MS || layer.alive.includes(track))
    .map((track) => layer.times[track.changes[0] ?? 0] ?? 0)
    .filter((atMs) => atMs > 0);

/** How many things of a style have come so far. */
function arrivals(id: string, layer: Layer, endMs: number): Series {
  const [came, times] = [arrivalTimes(layer), [0, ...layer.times.filter((atMs) => atMs > 0), endMs]];
  const values = times.map((atMs) => came.filter((cameMs) => cameMs <= atMs).length);
  const stack = framesOf(layer.tracks.findLast((track) => track.stack)?.stack);
  return { id, kind: "count", pixel: 1, times, values, name: layer.style.name, stack };
}

export function seriesOf(layers: Map<string, Layer>, id: string, endMs: number): Series | undefined {
  const { layer, track, column } = trackOf(layers, id);
  if (layer && id === idOf(layer, ARRIVALS)) return arrivals(id, layer, endMs);
  if (!layer || !track) return undefined;
  const [first = 0] = track.changes;
  const width = track.mark.values.length + 1;
  const times = layer.times.slice(first, track.lastFrame + 1);
  let row = 0;
  const values = times.map((_, index) => {
    if (track.changes[row + width] === first + index) row += width;
    return track.changes[row + 1 + column] ?? 0;
  });
  // What is not drawn again stays as it is.
  if (layer.alive.includes(track) && endMs - (times.at(-1) ?? 0) > LASTING_MS) {
    times.push(endMs);
    values.push(values.at(-1) ?? 0);
  }
  const kind = track.animatedMoves > 0 ? "animation" : (layer.style.kinds[column] ?? "look");
  return { id, kind, pixel: track.mark.pixel, times, values, name: layer.style.name, stack: framesOf(track.stack) };
}
