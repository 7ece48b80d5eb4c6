// Made-up captures.
import { seeded } from "./seeded.mjs";

export const steady = (count, ms, random = seeded(count)) =>
  Array.from({ length: count }, () => ms + (random() - 0.5) * 0.4);

/** Runs of frames, each a length and a count, over and over. */
export const runs = (repeats, ...pattern) =>
  Array(repeats)
    .fill(pattern)
    .flat()
    .flatMap(([ms, count]) => Array(count).fill(ms));

export const presentMon = (frames) =>
  `Application,ProcessID,SwapChainAddress,MsBetweenPresents,GPU\n${frames.map((ms) => `Secret<b>.exe,77,0xC0FFEE,${ms.toFixed(6)},Radeon\n`).join("")}`;
