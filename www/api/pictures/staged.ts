// A run that no element shows, set up as a figure's attributes would have it.
import { lesson_of } from "../../../build/tools/looplab.js";
import { lackOfCode } from "../../core/simulate";
import { inSlices } from "../../core/slices";
import { call, hasCrashed, loadCore, Stepper, scenarioError } from "../../core/wasm";
import { ENGLISH, type Language } from "../../core/words";
import { pairsText, readOptions, readPlayback } from "../../element/options";
import { callSourceOf } from "../../your-loop/call-source";
import { type Program, programOf } from "../../your-loop/program";

export interface Staging {
  /** By the names of the element's attributes. */
  attributes: Record<string, string | undefined>;
  code?: string | Program;
  language?: Language;
}

export interface Staged {
  stepper: Stepper;
  loadCalls?(): Promise<void> | undefined;
  /** Goes to a moment, or to the outcome. Rejects if the visitor's code has failed by then. */
  reach(ms: number | undefined, onProgress?: (share: number) => void): Promise<void>;
}

export function checkLook(width: number, theme: string): void {
  if (!(width >= 200 && width <= 4000)) throw scenarioError(`width: ${width} is out of range. Use 200 to 4000.`);
  if (theme !== "light" && theme !== "dark") throw scenarioError(`theme: "${theme}" is unknown. Use light or dark.`);
}

/** A share link may stand for the scenario, and then brings its own attributes and moment. */
function opened(scenario: string): { stepper: Stepper; attributes: Record<string, string> } {
  const [, link] = /^\s*(?:\S*#)?(v=\d+&\S*)\s*$/.exec(scenario) ?? [];
  if (!link) return { attributes: { lesson: lesson_of(scenario) ?? "" }, stepper: new Stepper(scenario) };
  const stepper = Stepper.from_link(link);
  const { view, direction } = stepper.shared();
  return { stepper, attributes: { ...view, ...direction } };
}

export async function withStaged<T>(
  scenario: string,
  { attributes: given, code, language = ENGLISH }: Staging,
  use: (staged: Staged, atMs: number | undefined) => Promise<T>,
): Promise<T> {
  await loadCore();
  const ask = <Answer>(question: () => Answer) => call(question, language);
  const { stepper, attributes } = ask(() => opened(scenario));
  let callSource: ReturnType<typeof callSourceOf> | undefined;
  try {
    const stated = Object.entries(given).filter((entry): entry is [string, string] => typeof entry[1] === "string");
    const options = readOptions(new Map([...Object.entries(attributes), ...stated]));
    const source = code ?? (ask(() => stepper.code()) || undefined);
    const program = source === undefined ? undefined : programOf(source);
    callSource = program && callSourceOf(stepper, program);
    const atMs = ask(() => {
      if (program) stepper.set_code(program.code || " ");
      else if (stepper.snapshot().lanes.some((lane) => lane.settings.loop?.text === "yours"))
        throw lackOfCode(language.t);
      stepper.set_view(pairsText(options.view, language.t));
      stepper.set_labels(options.labels);
      stepper.set_speed(readPlayback(options.playback, language.t));
      return options.at ? stepper.moment("at", options.at) : undefined;
    });
    const reach: Staged["reach"] = async (ms, onProgress) => {
      ask(() => stepper.seek_within_limits(ms));
      await inSlices(() => {
        const seeking = onProgress && stepper.transport().seeking;
        if (seeking) onProgress(seeking.reached / Math.max(1, seeking.goal));
        return stepper.seek_on();
      }, callSource?.loadCalls);
      callSource?.throwIfFailed(JSON.parse(call(() => stepper.report())));
    };
    return await use({ stepper, loadCalls: callSource?.loadCalls, reach }, atMs);
  } finally {
    callSource?.free();
    if (!hasCrashed()) stepper.free();
  }
}
