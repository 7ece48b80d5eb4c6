// Changes that might help with a finding. Each is tried on the capture's own frames, and offered only if it does.

import { rounded } from "../../core/dom";
import { tables } from "../../core/tables";
import { type Snapshot, type Stepper, withStepper } from "../../core/wasm";
import type { Language } from "../../core/words";
import type { LaneReport, Report } from "../../types";
import type { Finding } from "./diagnosis";
import { framesPair, offTheBeat, type Window, windowOver } from "./replay";
import type { Study } from "./study";

/** A step up to this long does no harm worth losing time for. */
const HARMLESS_STEP_MS = 50;
const USUAL_TICKS = [50, 40, 30, 25, 20, 15, 10];
/** A figure must fall to this share of itself. */
const BETTER = 0.8;
const VISIBLE_JUDDER_MS = 0.3;
const MOST_FRAMES_TRIED = 5000;

/** A value for one key in some lanes, or a copy of one lane with another loop. */
export type Change = { key: string; value: string; lanes: number[] } | { key: "loop"; value: string; copyOf: number };

export interface Advice {
  change: Change;
  /** What it did in the trial. */
  effect: string;
}

/** The lanes that advice is for, and how to run them. */
export interface Bench {
  /** A scenario without frames. */
  settings: string;
  language: Language;
  /** The frames that are replayed to show one of them. */
  windowAt(frame: number): Window;
  run(scenario: string): Promise<Report>;
}

export function applyChange(stepper: Stepper, change: Change): void {
  const pair = `${change.key}=${change.value}`;
  if ("lanes" in change) {
    for (const lane of change.lanes) stepper.edit(pair, lane);
  } else {
    const { length } = stepper.snapshot().lanes;
    stepper.set_lanes(Uint32Array.of(...Array(length).keys(), change.copyOf));
    stepper.edit(pair, length);
  }
}

class Trials {
  readonly lanes: Snapshot["lanes"];
  private readonly scenario: string;
  private baseline: Promise<LaneReport[]> | undefined;

  constructor(
    private readonly bench: Bench,
    frames: string,
  ) {
    this.scenario = `${bench.settings} ${frames}`;
    this.lanes = withStepper(this.scenario, (stepper) => stepper.snapshot(), bench.language).lanes;
  }

  /** The lanes that read a key, each with its value. */
  reading(key: string): { lane: number; amount: number | undefined }[] {
    return this.lanes.flatMap(({ settings }, lane) =>
      settings[key]?.used ? { lane, amount: settings[key].amount ?? undefined } : [],
    );
  }

  /** With what its engine calls the key, if that differs. */
  private nameOf(lane: number, key: string): string {
    const { name = "", settings } = this.lanes[lane] ?? {};
    const setting = settings?.[key];
    return setting && setting.label !== setting.plain_label ? `${name} (${setting.label})` : name;
  }

  /** Each lane's figures as they are, and after a change. */
  async compare(change: Change): Promise<[before: LaneReport[], after: LaneReport[]]> {
    const changed = withStepper(this.scenario, (stepper) => {
      applyChange(stepper, change);
      return stepper.scenario();
    });
    this.baseline ??= this.bench.run(this.scenario).then(({ lanes }) => lanes);
    return [await this.baseline, (await this.bench.run(changed)).lanes];
  }

  /** Keeps a new value for the lanes in which `effectOn` finds that it helped. */
  async setting(
    key: string,
    value: string,
    effectOn: (before: LaneReport, after: LaneReport) => string | false,
    except: number[] = [],
  ): Promise<Advice[]> {
    const readers = this.reading(key).flatMap(({ lane }) => (except.includes(lane) ? [] : lane));
    if (readers.length === 0) return [];
    const [before, after] = await this.compare({ key, value, lanes: readers });
    const helped = readers.flatMap((lane) => {
      const effect = before[lane] && after[lane] && effectOn(before[lane], after[lane]);
      return effect ? { lane, text: this.bench.language.t("For {0}, {1}.", this.nameOf(lane, key), effect) } : [];
    });
    const change = { key, value, lanes: helped.map(({ lane }) => lane) };
    return helped.length > 0 ? [{ change, effect: helped.map(({ text }) => text).join(" ") }] : [];
  }
}

async function againstHitch(trials: Trials, usualMs: number, { t }: Language): Promise<Advice[]> {
  const mostMs = Math.max(HARMLESS_STEP_MS, Math.round((usualMs * 3) / 10) * 10);
  const effect = (before: LaneReport, after: LaneReport) => {
    const lost = rounded(after.discardedMs - before.discardedMs);
    if (after.longestStepMs < before.longestStepMs * BETTER)
      return t(
        "the longest step falls from {0} ms to {1}, and {2} ms more is thrown away",
        rounded(before.longestStepMs),
        rounded(after.longestStepMs),
        lost,
      );
    return (
      after.mostUpdates <= before.mostUpdates * BETTER &&
      before.mostUpdates - after.mostUpdates > 1 &&
      t(
        "the most updates in a frame fall from {0} to {1}, and {2} ms more is thrown away",
        before.mostUpdates,
        after.mostUpdates,
        lost,
      )
    );
  };
  const clamps = trials.reading("clamp").map(({ lane }) => lane);
  const unclamped = trials.reading("max-steps").find(({ lane }) => !clamps.includes(lane));
  const tickHz = trials.reading("tick").find(({ lane }) => lane === unclamped?.lane)?.amount;
  const limits = tickHz
    ? await trials.setting("max-steps", String(Math.ceil((mostMs * tickHz) / 1000)), effect, clamps)
    : [];
  return [...(await trials.setting("clamp", `${mostMs}ms`, effect)), ...limits];
}

function againstOverload(trials: Trials, frameMs: number, { t }: Language): Promise<Advice[]> {
  const tickHz = USUAL_TICKS.find((hz) => 1000 / hz >= frameMs * 0.99) ?? 10;
  const perFrame = ({ updates, frames }: LaneReport) => updates / frames;
  return trials.setting(
    "tick",
    `${tickHz}Hz`,
    (before, after) =>
      perFrame(after) < perFrame(before) * BETTER &&
      perFrame(before) > 1.1 &&
      t(
        "updates a frame fall from {0} to {1}, which helps if updates are what is slow",
        rounded(perFrame(before), 1),
        rounded(perFrame(after), 1),
      ),
  );
}

/** A new lane, so that the visitor's own stay to be compared with it. */
async function againstJudder(trials: Trials, { t }: Language): Promise<Advice[]> {
  const ticking = trials.reading("tick").map(({ lane }) => lane);
  const [copyOf] = ticking;
  const hasOne = trials.lanes.some(({ settings }) => settings.loop?.text === "interpolate");
  if (copyOf === undefined || hasOne || trials.lanes.length === tables.most_lanes) return [];
  const change: Change = { key: "loop", value: "interpolate", copyOf };
  const [before, after] = await trials.compare(change);
  const [was = 0, is = 0] = [before[copyOf]?.judderMs, after.at(-1)?.judderMs];
  if (is > was * BETTER || was - is < VISIBLE_JUDDER_MS) return [];
  const name = trials.lanes[copyOf]?.name ?? "";
  const effect = t(
    "A new lane that draws between updates has {0} ms of judder, against {1} for {2}.",
    rounded(is, 1),
    rounded(was, 1),
    name,
  );
  return [{ change, effect }];
}

export async function advise(finding: Finding, studied: Study, bench: Bench): Promise<Advice[]> {
  const { kind, place, prevailingMs } = finding;
  if (place === undefined) return [];
  const { frameMs, usualMs } = studied.survey;
  const window =
    typeof place === "number"
      ? bench.windowAt(place)
      : offTheBeat(windowOver(frameMs, place, MOST_FRAMES_TRIED), studied.refreshHz);
  const trials = () => new Trials(bench, framesPair(frameMs, window));
  if (kind === "hitches") return againstHitch(trials(), usualMs, bench.language);
  if (kind === "overload" && prevailingMs) return againstOverload(trials(), prevailingMs, bench.language);
  return kind === "beat" || kind === "uneven" ? againstJudder(trials(), bench.language) : [];
}

/** The tick rate of the first lane that has one. */
export function tickRateOf({ lanes }: Snapshot): number {
  const ticks = lanes.map((lane) => lane.settings.tick);
  return (ticks.find((tick) => tick?.used) ?? ticks[0])?.amount ?? 60;
}
