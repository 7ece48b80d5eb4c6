// Series of a whole group of things, such as the shots: how many have come, how many there are, and where the newest is.
import type { Series } from "../protocol";
import type { Layer, Track } from "./tracks";

/** What is gone sooner is a spark, or was mistaken for something new. */
const LASTING_MS = 150;
const MOST_GROUPS = 8;
/** What is drawn for fewer frames in a row may be drawn only when it changes. */
const SHORTEST_BLINK = 3;

const GROUP_MEASURES = ["arrivals", "population", "newest-x", "newest-y"] as const;
export type GroupMeasure = (typeof GROUP_MEASURES)[number] | "shown";

const cameMs = ({ times }: Layer, track: Track): number => times[track.firstFrame] ?? 0;
const lastMs = ({ times }: Layer, track: Track): number => times[track.lastFrame] ?? 0;

export const lasts = (layer: Layer, track: Track): boolean =>
  lastMs(layer, track) - cameMs(layer, track) >= LASTING_MS || track.lastFrame === layer.times.length - 1;

/** Whether any of a layer's things was drawn, at each of these moments. */
function shownAt({ times, absentMs }: Layer, moments: number[]): boolean[] {
  const [present, absent] = [new Set(times), new Set(absentMs)];
  let isShown = false;
  return moments.map((ms) => {
    isShown = present.has(ms) || (isShown && !absent.has(ms));
    return isShown;
  });
}

/** It comes and goes again and again, as does each image of an animation that has one for each frame. */
function blinks(layer: Layer): boolean {
  const frames = [...layer.times, ...layer.absentMs].sort((a, b) => a - b);
  const changes = shownAt(layer, frames).flatMap((isShown, at, all) => (at > 0 && isShown !== all[at - 1] ? at : []));
  return changes.length >= 4 && changes.every((at, index) => at - (changes[index - 1] ?? -Infinity) >= SHORTEST_BLINK);
}

/** The groups that blink, and the largest in which things come, with what to measure of each. */
export function changingGroups(layer: Layer): [group: string, measure: GroupMeasure][] {
  const blinking = layer.style.hasBoxes && blinks(layer) ? layer.tracks.slice(0, 1) : [];
  return [...blinking.map(({ group }): [string, GroupMeasure] => [group, "shown"]), ...growingGroups(layer)];
}

function growingGroups(layer: Layer): [group: string, measure: GroupMeasure][] {
  const hasArrivals = (tracks: Track[]) => tracks.some((track) => cameMs(layer, track) > 0 && lasts(layer, track));
  const groups = [...layer.groups].filter(([, tracks]) => hasArrivals(tracks));
  groups.sort(([, a], [, b]) => b.length - a.length);
  return groups.slice(0, MOST_GROUPS).flatMap(([group, tracks]) => {
    // A snake's cells stand still, and it moves by gaining one and losing another.
    const isTrail = tracks.length > 5 && tracks.every((track) => !track.hasMoved);
    return GROUP_MEASURES.slice(0, isTrail ? 4 : 2).map((measure): [string, GroupMeasure] => [group, measure]);
  });
}

export function measureGroup(
  layer: Layer,
  group: string,
  measure: GroupMeasure,
  times: number[],
): Pick<Series, "kind" | "values"> {
  if (measure === "shown") return { kind: "look", values: shownAt(layer, times).map(Number) };
  const all = layer.groups.get(group) ?? [];
  const [came, lasting] = [
    (ms: number) => (track: Track) => cameMs(layer, track) <= ms,
    all.filter((it) => lasts(layer, it)),
  ];
  if (measure === "arrivals") return { kind: "count", values: times.map((ms) => lasting.filter(came(ms)).length) };
  const isThere = (ms: number) => (track: Track) =>
    came(ms)(track) && lastMs(layer, track) >= Math.min(ms, layer.times.at(-1) ?? 0);
  if (measure === "population")
    return { kind: "population", values: times.map((ms) => all.filter(isThere(ms)).length) };
  const column = measure === "newest-x" ? 0 : 1;
  return { kind: "position", values: times.map((ms) => (all.findLast(came(ms)) ?? all[0])?.mark.values[column] ?? 0) };
}
