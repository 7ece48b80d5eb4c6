// The functions that programs call. docs/api.md describes them.
import { scenarioError } from "../core/wasm";
import type {
  Axes,
  Capture,
  CaptureOptions,
  CaptureSource,
  Cell,
  CheckReport,
  Comparison,
  DiagnoseOptions,
  Diagnosis,
  Lesson,
  Report,
  SvgOptions,
  SweepOptions,
} from "../types";

function requireText(scenario: unknown): void {
  if (typeof scenario !== "string") {
    throw scenarioError(`A scenario is text such as "loop=catch-up tick=50Hz", not ${typeof scenario}.`);
  }
}

/** Runs a scenario to its end. Rejects with a `ScenarioError` that says what to change, or a `LoopError` of `code`. */
export async function simulate(scenario = "", options: { rows?: boolean; code?: string } = {}): Promise<Report> {
  requireText(scenario);
  return (await import("./tools")).simulate(scenario, Boolean(options.rows), options.code);
}

/** Puts a loop in browser JavaScript through six checks. Rejects with a `LoopError` if it cannot be run. */
export async function checkLoop(code: string): Promise<CheckReport> {
  return (await import("./tools")).checkLoop(code);
}

/** Runs a scenario at every combination of the values in `axes`, the first key outermost. */
export async function sweep(scenario: string, axes: Axes, options: SweepOptions = {}): Promise<Cell[]> {
  requireText(scenario);
  return (await import("./tools")).sweep(scenario, axes, options);
}

/** Draws a scenario's figure as an SVG document. */
export async function renderSvg(scenario = "", options: SvgOptions = {}): Promise<string> {
  requireText(scenario);
  return (await import("./tools")).renderSvg(scenario, options);
}

/** Every lesson, in the order of the course. */
export async function lessons(): Promise<Lesson[]> {
  return (await import("./tools")).lessons();
}

/** Reads frame times from a profiler's file or from plain numbers. Rejects with a `CaptureError` that says why. */
export async function readCapture(source: CaptureSource, options: CaptureOptions = {}): Promise<Capture> {
  return (await import("./tools")).readCapture(source, options);
}

/** Says what is wrong with a capture, stretch by stretch, and what might help. Rejects as `readCapture` does. */
export async function diagnose(source: CaptureSource, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  requireText(options.scenario ?? "");
  return (await import("./tools")).diagnose(source, options);
}

/** Says whether a change helped, from a capture made before it and one made after. Rejects as `readCapture` does. */
export async function compare(
  before: CaptureSource,
  after: CaptureSource,
  options: CaptureOptions = {},
): Promise<Comparison> {
  return (await import("./tools")).compareCaptures([before, after], options);
}
