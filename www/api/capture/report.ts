// A capture's diagnosis as plain data, for the package and the command.
import { withStepper } from "../../core/wasm";
import { ENGLISH } from "../../core/words";
import type { Cause, Diagnosis, FindingKind, Report } from "../../types";
import { changeText, diagnoseStudy } from "./diagnosis";
import type { Study } from "./study";

/** The pair that gives lanes the capture's display, unless their scenario names one. */
export function refreshPair(study: Study, scenario: string): string {
  const hz = study.ask((core) => core.refresh_hz());
  const given = withStepper(scenario, (stepper) => stepper.attributes().scenario);
  return hz === undefined || "refresh" in given ? "" : `refresh=${hz}Hz`;
}

/** Advice is for the lanes of `scenario`, and `run` tries it. */
export async function reportOf(
  study: Study,
  scenario: string,
  run: (scenario: string) => Promise<Report>,
): Promise<Diagnosis> {
  const { format, column, unit, stream, warnings, sampled, presenting } = study.about;
  const settings = `${scenario} ${refreshPair(study, scenario)}`;
  const { findings } = await diagnoseStudy(study, { settings, language: ENGLISH, run });
  return study.ask((core) => {
    const bottleneck = core.bottleneck();
    return {
      summary: core.summary(),
      ...{ format, column, unit, stream, warnings, sampled, presenting },
      frames: study.frameMs.length,
      totalMs: core.total_ms(),
      meanMs: core.mean_ms(),
      p99Ms: core.p99_ms(),
      onePercentLowFps: core.one_percent_low_fps(),
      maxMs: core.longest_ms(),
      stretches: core.stretches().map(({ from, to, mean_ms, bottleneck }) => ({
        firstFrame: from + 1,
        lastFrame: to,
        meanMs: mean_ms,
        bottleneck: bottleneck as Cause,
      })),
      findings: findings.map(({ kind, cause, text, advice }) => ({
        kind: kind as FindingKind,
        cause: cause as Cause,
        text,
        advice: advice.map(({ change, effect }) => ({ setting: changeText(change), effect })),
      })),
      refreshHz: core.refresh_hz() ?? null,
      bottleneck: bottleneck ? { kind: bottleneck.kind as Cause, text: bottleneck.text } : null,
    };
  });
}
