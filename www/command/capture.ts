// `looplab run --capture`.
import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { refreshPair, reportOf } from "../api/capture/report";
import { studyCapture } from "../api/capture/study";
import { rounded } from "../core/dom";
import { ENGLISH } from "../core/words";
import type { CaptureOptions, CaptureSource, Diagnosis, Report } from "../types";
import { aligned } from "./table";

const MOST_STRETCHES_PRINTED = 20;

/** `given` is the flag or the command that was given the file. */
export async function openCapture(file: string, given: string): Promise<CaptureSource> {
  const status = await stat(file).catch(() => undefined);
  if (!status || status.isDirectory()) throw new Error(`${given}: there is no file "${file}".`);
  // A pipe has no size, so it cannot be read in slices.
  return status.isFile() ? openAsBlob(file) : readFile(file);
}

function stretchLines({ stretches }: Diagnosis): string[] {
  if (stretches.length < 2) return [];
  const rows = stretches
    .slice(0, MOST_STRETCHES_PRINTED)
    .map(({ firstFrame, lastFrame, meanMs, bottleneck }) => [
      `  frames ${firstFrame} to ${lastFrame}`,
      `${meanMs.toFixed(2)} ms`,
      `${rounded(1000 / meanMs)} fps`,
      bottleneck,
    ]);
  const more = stretches.length - rows.length;
  const heading = "Stretches, each with its mean and its bottleneck:";
  return [heading, ...aligned(rows), ...(more > 0 ? [`  and ${more} more, which --json lists`] : [])];
}

function diagnosisLines(diagnosis: Diagnosis): string[] {
  const { summary, format, column, unit, stream, frames, sampled, meanMs, p99Ms, onePercentLowFps, maxMs } = diagnosis;
  const { warnings, findings, bottleneck } = diagnosis;
  return [
    summary,
    "",
    [format, column, unit, stream].filter(Boolean).join(", "),
    `${frames} ${sampled ? "samples" : "frames"}: mean ${rounded(meanMs, 3)} ms, p99 ${rounded(p99Ms, 3)} ms (${rounded(1000 / p99Ms, 1)} fps), 1% low ${rounded(onePercentLowFps, 1)} fps (the mean of the slowest 1%), worst ${rounded(maxMs, 3)} ms`,
    ...warnings.map((warning) => `Note: ${warning}`),
    ...stretchLines(diagnosis),
    ...findings.flatMap(({ text, advice }) => [text, ...advice.map((each) => `  Try ${each.setting}. ${each.effect}`)]),
    ...(bottleneck ? [bottleneck.text] : []),
  ];
}

/** `pairs` are what to add to the scenario. `run` is for trying advice. */
export async function prepareReplay(
  file: string,
  scenario: string,
  choices: CaptureOptions,
  run: (scenario: string) => Promise<Report>,
): Promise<{ pairs: string; diagnosis: Diagnosis; lines: string[] }> {
  const study = await studyCapture(await openCapture(file, "--capture"), choices, ENGLISH);
  const diagnosis = await reportOf(study, scenario, run);
  const [replay, likeness] = study.ask((core) => [core.widest_replay(), core.bottleneck()?.scenario] as const);
  const pairs = `${refreshPair(study, scenario)} ${replay.pair}`;
  study.free();
  const { warnings, frames, sampled } = diagnosis;
  if (replay.to - replay.from < frames) {
    warnings.push(
      `The lanes replay frames ${replay.from + 1} to ${replay.to}, around the worst: one run holds no more.`,
    );
  }
  if (sampled) warnings.push("The lanes replay the samples as if they were frames, which says little of the game.");
  const lines = [
    ...diagnosisLines(diagnosis),
    ...(likeness ? [`  A machine like it: looplab run ${likeness}`] : []),
    "This is a what-if: frame times cannot tell update cost from render cost.",
  ];
  return { pairs, diagnosis, lines };
}
