// `looplab run --capture`.
import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { changeText, diagnose } from "../api/capture/diagnosis";
import { studyCapture } from "../api/capture/study";
import { rounded } from "../core/dom";
import { withStepper } from "../core/wasm";
import { ENGLISH } from "../core/words";
import type { CaptureOptions, Report } from "../types";

/** `pairs` are what to add to the scenario. `run` is for trying advice. */
export async function prepareReplay(
  file: string,
  scenario: string,
  choices: CaptureOptions,
  run: (scenario: string) => Promise<Report>,
): Promise<{ pairs: string; summary: object; lines: string[] }> {
  const status = await stat(file).catch(() => undefined);
  if (!status || status.isDirectory()) throw new Error(`--capture: there is no file "${file}".`);
  // A pipe has no size, so it cannot be read in slices.
  const source = await (status.isFile() ? openAsBlob(file) : readFile(file));
  const study = await studyCapture(source, choices, ENGLISH);
  const { format, column, unit, stream, warnings, sampled, presenting } = study.about;
  const figures = study.ask((core) => ({
    frames: study.frameMs.length,
    totalMs: core.total_ms(),
    meanMs: core.mean_ms(),
    p99Ms: core.p99_ms(),
    onePercentLowFps: core.one_percent_low_fps(),
    maxMs: core.longest_ms(),
  }));
  const [refreshHz, bottleneck, replay] = study.ask(
    (core) => [core.refresh_hz(), core.bottleneck(), core.widest_replay()] as const,
  );
  if (replay.to - replay.from < figures.frames) {
    warnings.push(
      `The lanes replay frames ${replay.from + 1} to ${replay.to}, around the worst: one run holds no more.`,
    );
  }
  if (sampled) warnings.push("The lanes replay the samples as if they were frames, which says little of the game.");
  const given = withStepper(scenario, (stepper) => stepper.attributes().scenario);
  const refresh = refreshHz === undefined || "refresh" in given ? "" : `refresh=${refreshHz}Hz`;
  const diagnosed = await diagnose(study, { settings: `${scenario} ${refresh}`, language: ENGLISH, run });
  study.free();
  const findings = diagnosed.findings.map(({ kind, text, advice }) => ({
    kind,
    text,
    advice: advice.map(({ change, effect }) => ({ setting: changeText(change), effect })),
  }));
  const lines = [
    [format, column, unit, stream].filter(Boolean).join(", "),
    `${figures.frames} ${sampled ? "samples" : "frames"}: mean ${rounded(figures.meanMs, 3)} ms, p99 ${rounded(figures.p99Ms, 3)} ms (${rounded(1000 / figures.p99Ms, 1)} fps), 1% low ${rounded(figures.onePercentLowFps, 1)} fps (the mean of the slowest 1%), worst ${rounded(figures.maxMs, 3)} ms`,
    ...warnings.map((warning) => `Note: ${warning}`),
    ...findings.flatMap(({ text, advice }) => [text, ...advice.map((each) => `  Try ${each.setting}. ${each.effect}`)]),
    ...(bottleneck ? [bottleneck.text] : []),
    ...(bottleneck?.scenario ? [`  A machine like it: looplab run ${bottleneck.scenario}`] : []),
    "This is a what-if: frame times cannot tell update cost from render cost.",
  ];
  return {
    pairs: `${refresh} ${replay.pair}`,
    summary: {
      ...{ format, column, unit, stream, warnings, sampled, presenting, ...figures, findings },
      refreshHz: refreshHz ?? null,
      bottleneck: bottleneck ? { kind: bottleneck.kind, text: bottleneck.text } : null,
    },
    lines,
  };
}
