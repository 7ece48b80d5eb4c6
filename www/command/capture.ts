// `looplab run --capture`.
import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { advise, tickRateOf } from "../api/capture/advice";
import { diagnose } from "../api/capture/diagnosis";
import { framesPair, runUpTo, widestWindow } from "../api/capture/replay";
import { study } from "../api/capture/study";
import { readCapture } from "../api/index";
import { rounded } from "../core/dom";
import { withStepper } from "../core/wasm";
import { ENGLISH, english } from "../core/words";
import type { CaptureOptions, Report } from "../types";

/** `pairs` are what to add to the scenario. `run` is for trying advice. */
export async function prepareReplay(
  file: string,
  scenario: string,
  choices: CaptureOptions,
  run: (scenario: string) => Promise<Report>,
): Promise<{ pairs: string; summary: object; text: string }> {
  const status = await stat(file).catch(() => undefined);
  if (!status || status.isDirectory()) throw new Error(`--capture: there is no file "${file}".`);
  // A pipe has no size, so it cannot be read in slices.
  const source = await (status.isFile() ? openAsBlob(file) : readFile(file));
  const studied = await study(await readCapture(source, choices), english);
  const { frameMs, format, column, unit, stream, warnings, sampled, presenting } = studied.capture;
  const { worst: worstFrames, medianMs: _, ...figures } = studied.figures;
  const { refreshHz, bottleneck } = studied;
  const worst = worstFrames[0] ?? 0;
  const window = widestWindow(frameMs, worst);
  if (window.to - window.from < frameMs.length) {
    warnings.push(
      `The lanes replay frames ${window.from + 1} to ${window.to}, around the worst: one run holds no more.`,
    );
  }
  if (sampled) warnings.push("The lanes replay the samples as if they were frames, which says little of the game.");
  const [snapshot, given] = withStepper(scenario, (stepper) => [stepper.snapshot(), stepper.attributes().scenario]);
  const refresh = refreshHz === undefined || "refresh" in given ? "" : `refresh=${refreshHz}Hz`;
  const windowAt = (frame: number) => runUpTo(frameMs, frame);
  const bench = { settings: `${scenario} ${refresh}`, language: ENGLISH, windowAt, run };
  const findings = [];
  for (const finding of diagnose(studied, tickRateOf(snapshot), english)) {
    const advice = await advise(finding, studied, bench);
    const tried = advice.map(({ change: { key, value }, effect }) => ({ setting: `${key}=${value}`, effect }));
    findings.push({ kind: finding.kind, text: finding.text, advice: tried });
  }
  const maxMs = frameMs[worst] ?? 0;
  const lines = [
    [format, column, unit, stream].filter(Boolean).join(", "),
    `${figures.frames} ${sampled ? "samples" : "frames"}: mean ${rounded(figures.meanMs, 3)} ms, p99 ${rounded(figures.p99Ms, 3)} ms (${rounded(1000 / figures.p99Ms, 1)} fps), 1% low ${rounded(figures.onePercentLowFps, 1)} fps (the mean of the slowest 1%), worst ${rounded(maxMs, 3)} ms`,
    ...warnings.map((warning) => `Note: ${warning}`),
    ...findings.flatMap(({ text, advice }) => [text, ...advice.map((each) => `  Try ${each.setting}. ${each.effect}`)]),
    ...(bottleneck ? [bottleneck.text] : []),
    ...(bottleneck?.scenario ? [`  A machine like it: looplab run ${bottleneck.scenario}`] : []),
    "This is a what-if: frame times cannot tell update cost from render cost.",
  ];
  return {
    pairs: `${refresh} ${framesPair(frameMs, window)}`,
    summary: {
      ...{ format, column, unit, stream, warnings, sampled, presenting, ...figures, maxMs, findings },
      refreshHz: refreshHz ?? null,
      bottleneck: bottleneck ? { kind: bottleneck.kind, text: bottleneck.text } : null,
    },
    // A file's own text must not be able to drive the terminal.
    text: lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n"),
  };
}
