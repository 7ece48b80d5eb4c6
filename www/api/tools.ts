// The functions that need the full wasm. looplab.js loads this on the first call to one.

import { defaultPalette } from "../core/palette";
import { simulate as simulateWith } from "../core/simulate";
import { tables } from "../core/tables";
import { call, loadCore, scenarioError, withStepper } from "../core/wasm";
import { ENGLISH } from "../core/words";
import type {
  Axes,
  CaptureSource,
  Cell,
  CheckReport,
  DiagnoseOptions,
  Diagnosis,
  Lesson,
  Report,
  SvgOptions,
  SweepOptions,
} from "../types";
import { callSourceOf } from "../your-loop/call-source";
import { checkProgram } from "../your-loop/checks";
import { type Program, programOf } from "../your-loop/program";
import { sweep as sweepWith } from "../your-loop/sweep";
import { reportOf } from "./capture/report";
import { studyCapture } from "./capture/study";
import { checkLook, withStaged } from "./pictures/staged";

export { compareCaptures } from "./capture/compare";
export { readCapture } from "./capture/read";

export function simulate(scenario: string, rows: boolean, code?: string | Program): Promise<Report> {
  const program = code === undefined ? undefined : programOf(code);
  return simulateWith(scenario, rows, ENGLISH, program && ((simulation) => callSourceOf(simulation, program)));
}

export async function diagnose(source: CaptureSource, options: DiagnoseOptions): Promise<Diagnosis> {
  const { scenario = "", code, ...choices } = options;
  const study = await studyCapture(source, choices, ENGLISH);
  try {
    return await reportOf(study, scenario, (trial) => simulate(trial, false, code));
  } finally {
    study.free();
  }
}

export const checkLoop = (code: string): Promise<CheckReport> => checkProgram(programOf(code));

export const sweep = (scenario: string, axes: Axes, { code, onProgress, signal }: SweepOptions): Promise<Cell[]> =>
  sweepWith(scenario, axes, { onProgress, signal, program: code === undefined ? undefined : programOf(code) });

export async function lessons(): Promise<Lesson[]> {
  await loadCore();
  return Object.entries(tables.lessons).map(([id, { title }]) => ({
    id,
    title,
    scenario: withStepper(`lesson=${id}`, (stepper) => stepper.scenario()),
  }));
}

export async function renderSvg(scenario: string, options: SvgOptions): Promise<string> {
  const { width = 900, theme = "light", atMs, code, labels, panels, measure, window, verdict } = options;
  checkLook(width, theme);
  if (atMs !== undefined && !(atMs >= 0 && atMs <= 3_600_000))
    throw scenarioError(`atMs: ${atMs} is out of range. Use 0 to 3600000.`);
  if (labels !== undefined && !(Array.isArray(labels) && labels.every((label) => typeof label === "string")))
    throw scenarioError('labels: give a list of names, such as ["Before", "After"].');
  const list = labels?.map((label) => label.replace(/[\\,，]/g, "\\$&")).join();
  return withStaged(
    scenario,
    { attributes: { labels: list, panels, measure, window, verdict }, code },
    async (run, own) => {
      await run.reach(atMs ?? own);
      return call(() => run.stepper.svg(width, defaultPalette(theme === "dark")));
    },
  );
}
