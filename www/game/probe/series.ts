// Turns what was followed into series, and picks those that are worth sending.
import type { Series } from "../protocol";
import { changingGroups, type GroupMeasure, lasts, measureGroup } from "./groups";
import { framesOf } from "./stack";
import type { Layer, Track } from "./tracks";

const MOST_SERIES = 400;
/** The tiles of a map all move alike, and a few can stand for them. */
const MOST_ALIKE = 4;
/** A width that is worked out from two edges is this unsteady. */
const NOISE = 1e-6;
/** What has not been drawn for this long has been left as it was. */
const RESTING_MS = 150;
/** What stays from the switch until then meets the controls, and must not be crowded out by what only passes through. */
const STAYING_MS = 1000;

/** A series is of one value of a group's thing, or of the whole group. */
type Id = [style: string, group: string, thing: number | GroupMeasure, column?: number];

const idOf = (...id: Id): string => JSON.stringify(id);

/** For a series of a whole group, these are all of its things. */
export function tracksOf(layer: Layer | undefined, id: string): Track[] {
  const [, group, thing] = JSON.parse(id) as Id;
  const tracks = layer?.groups.get(group) ?? [];
  return typeof thing === "number" ? tracks.slice(thing, thing + 1) : tracks;
}

export const styleKeyOf = (id: string): string => (JSON.parse(id) as Id)[0];

/** Its value at each change of any of the track's. */
function changesOf({ changes, mark }: Track, column: number): number[] {
  const width = mark.values.length + 1;
  const values: number[] = [];
  for (let at = column + 1; at < changes.length; at += width) values.push(changes[at] ?? 0);
  return values;
}

/** Equal for coordinates that move alike, and nothing for one that stands still. */
function motionOf(values: number[]): string | undefined {
  let travel = 0;
  for (let index = 1; index < values.length; index++)
    travel += Math.abs((values[index] ?? 0) - (values[index - 1] ?? 0));
  const net = (values.at(-1) ?? 0) - (values[0] ?? 0);
  return travel > NOISE ? `${travel.toPrecision(4)} ${net.toPrecision(3)}` : undefined;
}

/** Takes one from each list in turn, so that a short list is never crowded out. */
function inTurn<T>(lists: T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

/** Ids of every kind of motion that these have, in the order in which they are wanted. */
function idsOfMotions({ style }: Layer, tracks: Track[]): string[] {
  const alike = new Map<string, string[]>();
  for (const track of tracks)
    for (const column of track.mark.values.keys()) {
      const motion = motionOf(changesOf(track, column));
      if (motion === undefined) continue;
      const ids = alike.get(motion) ?? [];
      // The last to be drawn is kept, because that is often the player.
      ids[Math.min(ids.length, MOST_ALIKE - 1)] = idOf(style.key, track.group, track.place, column);
      alike.set(motion, ids);
    }
  const groups = [...alike.values()];
  return inTurn(inTurn([groups.slice(0, groups.length >> 1), groups.slice(groups.length >> 1).reverse()]));
}

function movingIds(layer: Layer): string[] {
  const { isLost, times } = layer;
  const hasChanged = (track: Track) => track.changes.length > track.mark.values.length + 1;
  const followed = layer.tracks.filter((it) => hasChanged(it) && lasts(layer, it) && (!isLost || it.isSeldomMissed));
  const stays = ({ firstFrame, lastFrame }: Track) =>
    (times[firstFrame] ?? 0) <= 0 && (times[lastFrame] ?? 0) >= STAYING_MS;
  return inTurn([
    idsOfMotions(layer, followed.filter(stays)),
    idsOfMotions(
      layer,
      followed.filter((track) => !stays(track)),
    ),
    (isLost ? [] : changingGroups(layer)).map((each) => idOf(layer.style.key, ...each)),
  ]);
}

export const pickIds = (layers: Iterable<Layer>): string[] => inTurn([...layers].map(movingIds)).slice(0, MOST_SERIES);

function valuesOf(track: Track, column: number, count: number): number[] {
  const width = track.mark.values.length + 1;
  let row = 0;
  return Array.from({ length: count }, (_, index) => {
    if (track.changes[row + width] === track.firstFrame + index) row += width;
    return track.changes[row + 1 + column] ?? 0;
  });
}

/** `drawnMs` has every frame of the run. */
export function seriesOf(layer: Layer | undefined, id: string, drawnMs: number[], endMs: number): Series | undefined {
  const [, group, thing, column = 0] = JSON.parse(id) as Id;
  const tracks = tracksOf(layer, id);
  const [track] = tracks;
  if (!layer || !track) return undefined;
  const about = { id, name: layer.style.name, stack: framesOf(tracks.findLast((each) => each.stack)?.stack) };
  if (typeof thing !== "number") {
    const times = [...drawnMs, endMs];
    return { ...about, pixel: 1, times, ...measureGroup(layer, group, thing, times) };
  }
  const times = layer.times.slice(track.firstFrame, track.lastFrame + 1);
  // What is not drawn again stays as it is.
  if (layer.alive.includes(track) && endMs - (times.at(-1) ?? 0) > RESTING_MS) times.push(endMs);
  const kind = track.animatedMoves > 0 ? "animation" : (layer.style.kinds[column] ?? "look");
  return { ...about, kind, pixel: track.mark.pixel, times, values: valuesOf(track, column, times.length) };
}
