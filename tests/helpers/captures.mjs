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

/** As PresentMon 2 writes a game whose GPU is busy for the whole of each frame. */
export const gpuBound = (frames) =>
  `Application,ProcessID,SyncInterval,FrameTime,CPUBusy,GPUBusy\n${frames.map((ms) => `a.exe,1,0,${ms},3,${ms * 0.98}\n`).join("")}`;
