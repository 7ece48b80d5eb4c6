// The functions that need the full wasm. looplab.js loads this on the first call to one.
import type { SvgOptions } from "./api";
import { defaultPalette } from "./core/palette";
import { loadCore, scenarioError, withStepper } from "./core/wasm";
import { english } from "./core/words";
import { pairsText, readOptions } from "./element/options";

export { readCapture } from "./capture/read";

export async function renderSvg(scenario: string, options: SvgOptions): Promise<string> {
  const { width = 900, theme = "light", atMs, ...view } = options;
  if (!(width >= 200 && width <= 4000)) throw scenarioError(`width: ${width} is out of range. Use 200 to 4000.`);
  if (theme !== "light" && theme !== "dark") throw scenarioError(`theme: "${theme}" is unknown. Use light or dark.`);
  if (atMs !== undefined && !(atMs >= 0 && atMs <= 3_600_000))
    throw scenarioError(`atMs: ${atMs} is out of range. Use 0 to 3600000.`);
  await loadCore();
  const lesson = /(?:^|\s)lesson\s*=\s*"?([\w-]+)/i.exec(scenario)?.[1] ?? "";
  const given = Object.entries(view).filter((entry): entry is [string, string] => typeof entry[1] === "string");
  const presentation = readOptions(new Map([["lesson", lesson], ...given]));
  return withStepper(scenario, (stepper) => {
    stepper.set_view(pairsText(presentation.view, english));
    stepper.finish_at(atMs);
    return stepper.svg(width, defaultPalette(theme === "dark"));
  });
}
