// The functions that need the full wasm. looplab.js loads this on the first call to one.
import { lesson_of } from "../build/tools/looplab.js";
import { defaultPalette } from "./core/palette";
import { inSlices } from "./core/slices";
import { tables } from "./core/tables";
import { call, hasCrashed, loadCore, Stepper, scenarioError, withStepper } from "./core/wasm";
import { english } from "./core/words";
import { pairsText, readOptions } from "./element/options";
import type { Lesson, SvgOptions } from "./types";

export { readCapture } from "./capture/read";
export { simulate } from "./core/simulate";

export async function lessons(): Promise<Lesson[]> {
  await loadCore();
  return Object.entries(tables.lessons).map(([id, { title }]) => ({
    id,
    title,
    scenario: withStepper(`lesson=${id}`, (stepper) => stepper.scenario()),
  }));
}

export async function renderSvg(scenario: string, options: SvgOptions): Promise<string> {
  const { width = 900, theme = "light", atMs, ...view } = options;
  if (!(width >= 200 && width <= 4000)) throw scenarioError(`width: ${width} is out of range. Use 200 to 4000.`);
  if (theme !== "light" && theme !== "dark") throw scenarioError(`theme: "${theme}" is unknown. Use light or dark.`);
  if (atMs !== undefined && !(atMs >= 0 && atMs <= 3_600_000))
    throw scenarioError(`atMs: ${atMs} is out of range. Use 0 to 3600000.`);
  await loadCore();
  const lesson = call(() => lesson_of(scenario)) ?? "";
  const given = Object.entries(view).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const presentation = readOptions(new Map([["lesson", lesson], ...given]));
  const stepper = call(() => new Stepper(scenario));
  try {
    call(() => stepper.set_view(pairsText(presentation.view, english)));
    call(() => stepper.seek_within_limits(atMs));
    await inSlices(() => stepper.seek_on());
    return call(() => stepper.svg(width, defaultPalette(theme === "dark")));
  } finally {
    if (!hasCrashed()) stepper.free();
  }
}
