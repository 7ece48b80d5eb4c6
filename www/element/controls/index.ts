// The names that the `controls` attribute accepts.

import { button } from "../../core/dom";
import { keySpec, tables } from "../../core/tables";
import { scenarioError } from "../../core/wasm";
import { codeControl, failureControl, incidentControl, packetsControl, whyControl } from "../code";
import type { Options } from "../options";
import type { Host, Part } from "../part";
import { gamepadControl, pressControl, togglesControl } from "./actions";
import { budgetControl, costControl, throttleControl } from "./machine";
import { keyControl } from "./setting";
import { fullscreenControl, playbackControl, playControl, scrubControl, stepControl } from "./transport";

type Builder = (host: Host, lane: number | undefined, options: Options) => Part | undefined;

/** Those that change the simulated world. They get a row apart from those that only look at it. */
const WORLD: Record<string, Builder> = {
  hitch: (host) => ({
    element: button(host.t("Cause a hitch"), () => host.change((stepper) => stepper.cause_hitch()), {
      class: "primary",
      part: "button",
    }),
  }),
  press: (host, _, { pressLabel }) => pressControl(host, pressLabel),
  ...Object.fromEntries(
    Object.entries(tables.toggles).map(([name, toggles]): [string, Builder] => [
      name,
      (host) => togglesControl(host, toggles),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(tables.gamepads).map(([name, gamepad]): [string, Builder] => [
      name,
      (host) => gamepadControl(host, gamepad),
    ]),
  ),
  cost: costControl,
  budget: budgetControl,
  throttle: throttleControl,
  reset: (host) => ({ element: button(host.t("Reset"), () => host.reset(), { part: "button" }) }),
};

/** Those that only look. The site fills in the ones that need its address; elsewhere they are left out. */
export const VIEWING: Record<string, Builder> = {
  play: playControl,
  step: stepControl,
  scrub: scrubControl,
  playback: playbackControl,
  code: codeControl,
  packets: packetsControl,
  incident: incidentControl,
  why: whyControl,
  failure: failureControl,
  fullscreen: fullscreenControl,
  share: () => undefined,
  embed: () => undefined,
};

/** With `why` or `failure`, it and all before it share the `front` row, and the rest wait behind it. */
export type Controls = Record<"front" | "world" | "viewing", Part[]>;

/** `names` may end in `:2` to control one lane. */
export function buildControls(options: Options, host: Host): Controls {
  const { controls: names, lanes } = options;
  const lastInFront = names.findLastIndex((name) => name === "why" || name === "failure");
  const controls: Controls = { front: [], world: [], viewing: [] };
  for (const [place, text] of names.entries()) {
    const [, name = "", number] = /^([a-z-]+)(?::(\d))?$/.exec(text) ?? [];
    const lane = number === undefined ? undefined : Number(number) - 1;
    const ofKey: Builder | undefined = keySpec(name) ? () => keyControl(host, name, lane) : undefined;
    const own = (builders: Record<string, Builder>) => (Object.hasOwn(builders, name) ? builders[name] : undefined);
    const build = own(VIEWING) ?? own(WORLD) ?? ofKey;
    if (!build) {
      const known = [...Object.keys(WORLD), ...Object.keys(VIEWING)].join(", ");
      throw scenarioError(
        host.t('controls: "{0}" is unknown. Use none, a scenario key, or: {1}.', text.slice(0, 60), known),
      );
    }
    if (lane !== undefined && (lane < 0 || lane >= lanes)) {
      throw scenarioError(host.t('controls: "{0}" names a lane that is not there. The last is {1}.', text, lanes));
    }
    const part = build(host, lane, options);
    if (part) controls[place <= lastInFront ? "front" : own(VIEWING) ? "viewing" : "world"].push(part);
  }
  // A lone button needs no row to itself.
  if (controls.viewing.length === 1 && names.at(-1) === "play") controls.world.unshift(...controls.viewing.splice(0));
  return controls;
}
