// Series of a whole group of things, such as the shots: how many have come, how many there are, and where the newest is.
import type { Series } from "../protocol";
import type { Layer, Track } from "./tracks";

/** What is gone sooner is a spark, or was mistaken for something new. */
const LASTING_MS = 150;
const MOST_GROUPS = 8;

export const GROUP_MEASURES = ["arrivals", "population", "newest-x", "newest-y"] as const;
export type GroupMeasure = (typeof GROUP_MEASURES)[number];

const cameMs = ({ times }: Layer, track: Track): number => times[track.firstFrame] ?? 0;
const lastMs = ({ times }: Layer, track: Track): number => times[track.lastFrame] ?? 0;

export const lasts = (layer: Layer, track: Track): boolean =>
  lastMs(layer, track) - cameMs(layer, track) >= LASTING_MS || track.lastFrame === layer.times.length - 1;

/** The largest groups in which things come, with what to measure of each. */
export function changingGroups(layer: Layer): [group: string, measure: GroupMeasure][] {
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
