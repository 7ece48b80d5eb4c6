// An animated GIF, written a picture at a time. Each holds only the pixels that changed.
import { GIFEncoder, nearestColorIndex } from "gifenc";

export interface Pixels {
  width: number;
  height: number;
  /** RGBA. */
  data: Uint8Array | Uint8ClampedArray;
}

/** The palette's first entry stands for a pixel that is as it was. */
const UNCHANGED = 0;
const MOST_COLOURS = 255;
const LEAVE_IN_PLACE = 1;

const channels = (pixel: number): number[] => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

export function gifWriter(): { add(pixels: Pixels, delayMs: number): void; finish(): Uint8Array<ArrayBuffer> } {
  const encoder = GIFEncoder();
  let before: Uint32Array | undefined;
  return {
    add({ width, height, data }, delay) {
      const [now, counts] = [new Uint32Array(data.slice().buffer), new Map<number, number>()];
      const changed: number[] = [];
      now.forEach((pixel, i) => {
        if (pixel === before?.[i]) return;
        changed.push(i);
        counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
      });
      // A quantiser would shift the flat colours a little, and whatever moved would leave a trail.
      const colours = [...counts].sort((a, b) => b[1] - a[1]).map(([pixel]) => pixel);
      const palette = colours.slice(0, MOST_COLOURS).map(channels);
      const placeOf = (pixel: number, rank: number) =>
        1 + (rank < MOST_COLOURS ? rank : nearestColorIndex(palette, channels(pixel)));
      const places = new Map(colours.map((pixel, rank) => [pixel, placeOf(pixel, rank)]));
      const indices = new Uint8Array(now.length);
      for (const i of changed) indices[i] = places.get(now[i] ?? 0) ?? UNCHANGED;
      const blending = { transparent: before !== undefined, transparentIndex: UNCHANGED, dispose: LEAVE_IN_PLACE };
      encoder.writeFrame(indices, width, height, { palette: [[0, 0, 0], ...palette], delay, ...blending });
      before = now;
    },
    finish() {
      encoder.finish();
      return encoder.bytes();
    },
  };
}
