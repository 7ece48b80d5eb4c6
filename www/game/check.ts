// Puts a whole game through the checks. The core chooses the trials and judges them; this only runs them.
import { GameRecording, GameSuite } from "../../build/tools/looplab.js";
import { call, type GameResults, type GameTrial, hasCrashed, loadCore } from "../core/wasm";
import { ENGLISH, type Language } from "../core/words";
import { GameError } from "./failure";
import { film } from "./film";
import { partsOf, placeOf } from "./places";
import {
  DEFAULT_VIEWPORT,
  type Film,
  type GameBrowser,
  type GameOptions,
  type GameReport,
  type GameResult,
  type Recording,
  type Script,
  type StackFrame,
  type Thrown,
} from "./protocol";
import { Run, type Surroundings } from "./run";
import { scriptOf } from "./script";

/** Those of a game that starts at the first try. */
const USUAL_TRIALS = 12;
/** An error that a loop throws this often breaks every frame. */
const OFTEN = 20;

/** Rejects with a `GameError` if the game throws, never loads or never gives the thread back. */
export async function checkGame(browser: GameBrowser, options: GameOptions, language = ENGLISH): Promise<GameResult> {
  const { played, press = [], skip = [], takesNoInput = false, takesPictures, signal, onProgress } = options;
  const surroundings = { browser, viewport: played?.viewport ?? DEFAULT_VIEWPORT, t: language.t, signal };
  await loadCore();
  const knowsStart = press.length > 0 || played !== undefined;
  const suite = call(
    () => new GameSuite(skip, knowsStart, played !== undefined, takesNoInput, options.audience === "page"),
    language,
  );
  const recordings: Recording[] = [];
  const trialsShare = takesPictures ? 0.7 : 1;
  try {
    let next = call(() => suite.next(), language);
    while (!("checks" in next)) {
      const recording = await runTrial(next, scriptOf(next, options), surroundings);
      recordings.push(recording);
      call(() => suite.record(recordingForCore(recording)));
      onProgress?.((trialsShare * recordings.length) / Math.max(USUAL_TRIALS + 1, recordings.length + 2));
      next = call(() => suite.next(), language);
    }
    const { stage } = recordings[next.reference] as Recording;
    const report = await reportOf(next, recordings, surroundings, language);
    const films: Film[] = [];
    for (const showing of takesPictures ? next.showings : []) {
      onProgress?.(trialsShare + ((1 - trialsShare) * films.length) / next.showings.length);
      films.push(await film(showing, stage, surroundings, options));
    }
    onProgress?.(1);
    return { report, films };
  } finally {
    if (!hasCrashed()) suite.free();
  }
}

/** The text, after the file and line of the stack if they are known. */
async function placed(text: string, stack: StackFrame[], { browser }: Surroundings): Promise<string> {
  const place = await placeOf(stack, browser);
  return place ? `${place.file}:${place.line}: ${text}` : text;
}

async function runTrial(trial: GameTrial, script: Script, surroundings: Surroundings): Promise<Recording> {
  const recording = await Run.of(script, surroundings, async (run) => {
    await run.reach(trial.end_ms);
    return run.recording(trial.series ?? undefined);
  });
  if (recording.needsPainting && !script.isPainted)
    return runTrial(trial, { ...script, isPainted: true }, surroundings);
  if (!recording.stuckAt) return recording;
  const text = surroundings.t(
    "The game never gives the thread back: a loop does not end. Return after each frame, and ask for the next.",
  );
  throw new GameError(await placed(text, recording.stuckAt, surroundings));
}

function recordingForCore(run: Recording): GameRecording {
  const { series, digests, drawnMs, redrawnMs, randomShare, randomNumbers, lost, unseen, errors, left } = run;
  const recording = new GameRecording(
    Int32Array.from(digests),
    Float64Array.from(drawnMs),
    Float64Array.from(redrawnMs),
    randomShare,
    randomNumbers,
  );
  for (const { id, kind, pixel, times, values } of series)
    recording.add_series(id, kind, pixel, Float64Array.from(times), Float64Array.from(values));
  for (const { digest, misses, frames } of lost) recording.add_lost(digest, misses, frames);
  for (const way of unseen) recording.add_unseen(way);
  const error = errors.at(-1);
  if (error) recording.set_thrown(error.atMs, error.message);
  if (left) recording.set_left(left.atMs, left.url);
  return recording;
}

/** Many games throw something harmless, such as a sound that cannot be played. */
function fatalError({ errors, drawnMs }: Recording, hasMotion: boolean): Thrown | undefined {
  const isLast = ({ atMs }: Thrown) => (drawnMs.at(-1) ?? -Infinity) < atMs + 100;
  return errors.find(
    (error) => (error.isInLoop && (error.count >= OFTEN || isLast(error))) || (!hasMotion && drawnMs.length <= 1),
  );
}

function whatIsLacking({ browser, t }: Surroundings): string[] {
  const { blocked, missing } = browser.refused();
  return [
    ...(missing.length > 0 ? [t("It asked for files that it did not get: {0}.", missing.slice(0, 3).join(", "))] : []),
    ...(blocked.length > 0 ? [t("These addresses were blocked: {0}.", blocked.slice(0, 3).join(", "))] : []),
  ];
}

async function reportOf(
  results: GameResults,
  recordings: Recording[],
  surroundings: Surroundings,
  { t, tag }: Language,
): Promise<GameReport> {
  const reference = recordings[results.reference] as Recording;
  // What only other moves set going is in their runs alone.
  const seen = [reference, ...recordings].flatMap(({ series }) => series);
  const paragraph = (sentences: string[]) => sentences.join(tag === "zh" ? "" : " ");
  const threw = ({ message, stack }: Thrown) => placed(t("The game threw {0}", message), stack, surroundings);
  const fatal = fatalError(reference, results.has_motion);
  if (fatal)
    throw new GameError([`${(await threw(fatal)).replace(/\.$/, "")}.`, ...whatIsLacking(surroundings)].join(" "));
  const isScript = (address: string) => /\.(m?js|wasm)($|\?)/.test(address);
  const isBlank = !results.has_motion && reference.drawnMs.length <= 1;
  if (isBlank && Object.values(surroundings.browser.refused()).flat().some(isScript))
    throw new GameError(paragraph([t("The game did not load."), ...whatIsLacking(surroundings)]));
  const checks = results.checks.map(async ({ id, title, ok, sentences, series: ids }) => {
    const series = ids.flatMap((wanted) => seen.find((each) => each.id === wanted) ?? []);
    const parts = await partsOf(series, surroundings.browser);
    const byEngine = t("An engine or a minified script draws it, so no line of yours can be named.");
    const isNameless =
      ok === false &&
      parts.length > 0 &&
      parts.every(({ file }) => !file) &&
      series.some(({ stack }) => stack.length > 0);
    return { id, title, ok, detail: paragraph(isNameless ? [...sentences, byEngine] : sentences), parts };
  });
  return {
    ok: results.ok,
    summary: results.summary,
    checks: await Promise.all(checks),
    speeds: results.speeds.map(({ refresh_hz: refreshHz, ratio }) => ({ refreshHz, ratio })),
    notes: await Promise.all(reference.errors.slice(0, 3).map(threw)),
    ...surroundings.browser.refused(),
    unchecked: paragraph(results.unchecked),
  };
}
