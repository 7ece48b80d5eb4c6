// What a capture says of the display, and of what held the game back.

import { rounded } from "../../core/dom";
import type { Say } from "../../core/words";
import type { Capture } from "../../types";
import { type Survey, shareNearMedian } from "./survey";

const USUAL_DISPLAYS = [50, 60, 72, 75, 90, 100, 120, 144, 165, 170, 180, 240, 360];
const ASSUMED_HZ = 60;
/** A part that is busy for this share of each frame is what limits the rate. */
const SATURATED = 0.85;

const isUsualDisplay = (hz: number) => USUAL_DISPLAYS.some((usual) => Math.abs(hz / usual - 1) < 0.005);

/** The display's rate, if its changes or most of the frames keep to one that displays have. */
export function detectRefresh({ presenting, sampled }: Capture, frames: Survey): number | undefined {
  const held = Math.max(1, presenting?.syncInterval ?? 1);
  const rates = [
    !sampled && shareNearMedian(frames, 0.1) > 0.6 && presenting?.syncInterval !== 0 && frames.commonFps * held,
    presenting?.displayIntervalMs && (1000 / presenting.displayIntervalMs) * held,
  ];
  const hz = rates.find((rate) => rate && isUsualDisplay(rate));
  return hz ? Number(rounded(hz, 2)) : undefined;
}

export interface Bottleneck {
  kind: "gpu" | "cpu" | "display" | "unknown";
  text: string;
  lesson: string;
  /** A machine like the captured one in the first lane, and in the second the same one starting its frames late. */
  scenario: string | undefined;
}

type Presenting = NonNullable<Capture["presenting"]>;

function kindOf(
  { gpuBusyMs, cpuBusyMs, syncInterval, untilRenderedMs }: Presenting,
  meanMs: number,
  refreshHz?: number,
): Bottleneck["kind"] {
  const keepsUp = syncInterval && refreshHz && meanMs < (1030 * syncInterval) / refreshHz;
  if (keepsUp) return "display";
  const isCpuBusy = cpuBusyMs !== null && cpuBusyMs >= meanMs * SATURATED;
  if (gpuBusyMs === null) {
    // A GPU that is still on one frame when the next arrives is never idle. With vsync it may only be held up.
    if (untilRenderedMs === null || syncInterval) return "unknown";
    if (untilRenderedMs >= meanMs) return "gpu";
    return isCpuBusy && untilRenderedMs < meanMs / 2 ? "cpu" : "unknown";
  }
  if (gpuBusyMs >= meanMs * SATURATED) return "gpu";
  if (isCpuBusy) return "cpu";
  return syncInterval ? "display" : "unknown";
}

function scenarioOf(presenting: Presenting, kind: Bottleneck["kind"], meanMs: number, refreshHz: number) {
  const { gpuBusyMs, cpuBusyMs, syncInterval, tearing, mode } = presenting;
  if (gpuBusyMs === null || cpuBusyMs === null || kind === "unknown") return undefined;
  // Time spent waiting outside the present call is counted as busy, so it can be no more than a guess.
  const cpuMs = kind === "cpu" ? cpuBusyMs : Math.min(cpuBusyMs, meanMs * SATURATED);
  const isWhole = tearing === false || /^composed/i.test(mode);
  const way = syncInterval ? `vsync=${Math.min(4, syncInterval)}` : isWhole ? "present=mailbox" : "";
  const cost = (ms: number) => `${rounded(Math.min(10_000, Math.max(0.01, ms)), 2)}ms`;
  const remedy = kind === "cpu" ? "" : "wait=off,gpu";
  return `loop=variable update=0ms render=${cost(cpuMs)} gpu=${cost(gpuBusyMs)} refresh=${refreshHz}Hz ${way} ${remedy}`;
}

function verdictOn(kind: Bottleneck["kind"], presenting: Presenting, meanMs: number, t: Say): string {
  const { gpuBusyMs, cpuBusyMs, untilRenderedMs } = presenting;
  const [frame, lateness] = [rounded(meanMs, 1), rounded(untilRenderedMs ?? 0, 1)];
  if (kind === "display") return t("Waiting for the display: vsync sets the pace of {0} ms a frame.", frame);
  if (gpuBusyMs === null) {
    return {
      gpu: t(
        "Probably GPU-bound: the GPU finishes a frame {0} ms after it is handed over, and one comes every {1} ms.",
        lateness,
        frame,
      ),
      cpu: t(
        "Probably CPU-bound, or capped: the GPU finishes a frame {0} ms after it is handed over, and one comes only every {1} ms.",
        lateness,
        frame,
      ),
      unknown: t(
        "This file does not say how busy the GPU was, so it cannot tell GPU-bound from CPU-bound. PresentMon 2 records that.",
      ),
    }[kind];
  }
  const [gpu, cpu] = [rounded(gpuBusyMs, 1), rounded(cpuBusyMs ?? 0, 1)];
  return {
    gpu: t("GPU-bound: the GPU works for {0} ms of each {1} ms frame.", gpu, frame),
    cpu: t(
      "CPU-bound, unless the game holds its own rate down: the CPU takes {0} ms of each {1} ms frame, and the GPU only {2}.",
      cpu,
      frame,
      gpu,
    ),
    unknown: t(
      "Neither the CPU nor the GPU is busy for a whole frame, so something else sets the pace, such as a cap.",
    ),
  }[kind];
}

export function findBottleneck(
  { presenting }: Capture,
  meanMs: number,
  refreshHz: number | undefined,
  t: Say,
): Bottleneck | undefined {
  if (!presenting) return undefined;
  const kind = kindOf(presenting, meanMs, refreshHz);
  const { displayLatencyMs, mode, syncInterval } = presenting;
  const sentences = [
    verdictOn(kind, presenting, meanMs, t),
    displayLatencyMs !== null && t("A frame reaches the display {0} ms after it starts.", rounded(displayLatencyMs, 1)),
    mode !== "" && t("Present mode: {0}.", mode),
    syncInterval !== null && (syncInterval > 0 ? t("Vsync is on.") : t("Vsync is off.")),
  ];
  return {
    kind,
    text: sentences.filter(Boolean).join(" "),
    lesson: { gpu: "gpu-bound", display: "vsync-lag", cpu: "render-thread", unknown: "tearing" }[kind],
    scenario: scenarioOf(presenting, kind, meanMs, refreshHz ?? ASSUMED_HZ),
  };
}
