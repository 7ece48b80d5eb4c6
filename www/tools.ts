// The functions that need the full wasm. looplab.js loads this on the first call to one.
import { lesson_of } from "../build/tools/looplab.js";
import { checkProgram } from "./checks/check";
import { defaultPalette } from "./core/palette";
import { lackOfCode, simulate as simulateWith } from "./core/simulate";
import { inSlices } from "./core/slices";
import { tables } from "./core/tables";
import { call, hasCrashed, loadCore, Stepper, scenarioError, withStepper } from "./core/wasm";
import { ENGLISH, english } from "./core/words";
import { pairsText, readOptions } from "./element/options";
import type { Program } from "./engine/protocol";
import { programOf, supplyOf } from "./engine/supply";
import { sweep as sweepWith } from "./engine/sweep";
import type { Axes, Cell, CheckReport, Lesson, Report, SvgOptions, SweepOptions } from "./types";

export { readCapture } from "./capture/read";

export function simulate(scenario: string, rows: boolean, code?: string | Program): Promise<Report> {
  const program = code === undefined ? undefined : programOf(code);
  return simulateWith(scenario, rows, ENGLISH, program && ((simulation) => supplyOf(simulation, program)));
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

export async function renderSvg(
  scenario: string,
  options: Omit<SvgOptions, "code"> & { code?: string | Program },
): Promise<string> {
  const { width = 900, theme = "light", atMs, code, ...view } = options;
  if (!(width >= 200 && width <= 4000)) throw scenarioError(`width: ${width} is out of range. Use 200 to 4000.`);
  if (theme !== "light" && theme !== "dark") throw scenarioError(`theme: "${theme}" is unknown. Use light or dark.`);
  if (atMs !== undefined && !(atMs >= 0 && atMs <= 3_600_000))
    throw scenarioError(`atMs: ${atMs} is out of range. Use 0 to 3600000.`);
  await loadCore();
  const lesson = call(() => lesson_of(scenario)) ?? "";
  const given = Object.entries(view).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const presentation = readOptions(new Map([["lesson", lesson], ...given]));
  const program = code === undefined ? undefined : programOf(code);
  const stepper = call(() => new Stepper(scenario));
  const supply = program && supplyOf(stepper, program);
  try {
    if (program) call(() => stepper.set_code(program[0]?.text || " "));
    else if (call(() => stepper.snapshot()).lanes.some((lane) => lane.settings.loop?.text === "yours"))
      throw lackOfCode(english);
    call(() => stepper.set_view(pairsText(presentation.view, english)));
    call(() => stepper.seek_within_limits(atMs));
    await inSlices(() => stepper.seek_on(), supply?.fill);
    supply?.conclude(JSON.parse(call(() => stepper.report())));
    return call(() => stepper.svg(width, defaultPalette(theme === "dark")));
  } finally {
    supply?.free();
    if (!hasCrashed()) stepper.free();
  }
}
