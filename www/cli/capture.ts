// `looplab run --capture`.
import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { readCapture } from "../api";
import { diagnose, survey } from "../capture/diagnosis";
import { framesPair, widestWindow } from "../capture/replay";
import { statistics } from "../capture/statistics";
import { withStepper } from "../core/wasm";
import { english } from "../core/words";
import { rounded } from "../dom";
import type { CaptureOptions } from "../types";

/** The tick rate of the first lane that has one. */
function tickRate(scenario: string): number {
  const ticks = withStepper(scenario, (stepper) => stepper.snapshot()).lanes.map((lane) => lane.settings.tick);
  return (ticks.find((tick) => tick?.used) ?? ticks[0])?.amount ?? 60;
}

export async function prepareReplay(
  file: string,
  scenario: string,
  choices: CaptureOptions,
): Promise<{ frames: string; summary: object; text: string }> {
  const status = await stat(file).catch(() => undefined);
  if (!status || status.isDirectory()) throw new Error(`--capture: there is no file "${file}".`);
  // A pipe has no size, so it cannot be read in slices.
  const source = await (status.isFile() ? openAsBlob(file) : readFile(file));
  const { frameMs, format, column, unit, stream, warnings } = await readCapture(source, choices);
  const {
    worst: [worst = 0],
    medianMs,
    ...figures
  } = statistics(frameMs);
  const window = widestWindow(frameMs, worst);
  if (window.to - window.from < frameMs.length) {
    warnings.push(
      `The lanes replay frames ${window.from + 1} to ${window.to}, around the worst: one run holds no more.`,
    );
  }
  const findings = diagnose(survey(frameMs, medianMs), tickRate(scenario), english);
  const maxMs = frameMs[worst] ?? 0;
  const lines = [
    [format, column, unit, stream].filter(Boolean).join(", "),
    `${figures.frames} frames: mean ${rounded(figures.meanMs, 3)} ms, p99 ${rounded(figures.p99Ms, 3)} ms, 1% low ${rounded(figures.onePercentLowFps, 1)} fps, worst ${rounded(maxMs, 3)} ms`,
    ...warnings.map((warning) => `Note: ${warning}`),
    ...findings.map(({ text, remedy }) => (remedy ? `${text} Try ${remedy}.` : text)),
    "This is a what-if: frame times cannot tell update cost from render cost.",
  ];
  return {
    frames: framesPair(frameMs, window),
    summary: {
      format,
      column,
      unit,
      stream,
      warnings,
      ...figures,
      maxMs,
      findings: findings.map(({ kind, text }) => ({ kind, text })),
    },
    // A file's own text must not be able to drive the terminal.
    text: lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n"),
  };
}
