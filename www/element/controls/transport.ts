// Controls for watching a run. None of them changes it.
import { lacking } from "../../core/compile";
import { button, h, rounded, setOptions, setText } from "../../core/dom";
import type { Host, Part } from "../part";

const SPEEDS = [1, 1 / 2, 1 / 4, 1 / 10, 1 / 20, 1 / 50, 1 / 100];

export const speedText = (speed: number): string =>
  speed < 1 ? `1/${rounded(1 / speed, 1)}` : `${rounded(speed, 2)}×`;

export function playControl(host: Host): Part {
  const { t } = host;
  const toggle = () => host.change((stepper) => (stepper.transport().playing ? stepper.pause() : stepper.play()));
  const element = button(t("Play"), toggle, { class: "play", part: "button" });
  return {
    element,
    tick({ transport: { playing, ended } }) {
      setText(element, playing ? t("Pause") : ended ? t("Replay") : t("Play"));
      if (element.hasAttribute("data-playing") !== playing) element.toggleAttribute("data-playing");
    },
  };
}

export function stepControl(host: Host): Part {
  const { t } = host;
  const step = (text: string, label: string, forward: boolean) =>
    button(text, () => host.change((stepper) => stepper.step_refresh(forward)), {
      "aria-label": label,
      title: label,
      part: "button",
    });
  const [back, forward] = [
    step(`‹ ${t("Step")}`, t("Step back a frame"), false),
    step(`${t("Step")} ›`, t("Step forward a frame"), true),
  ];
  return { element: h("span", { class: "group" }, back, forward) };
}

export function scrubControl(host: Host): Part {
  const oninput = () => {
    // The last notch may fall short of the end.
    const ms = input.valueAsNumber > Number(input.max) - 1 ? Number(input.dataset.end) : input.valueAsNumber;
    host.change((stepper) => {
      stepper.pause();
      stepper.seek(ms);
    });
  };
  const input = h("input", { type: "range", "aria-label": host.t("Time"), value: 0, oninput });
  const time = h("span", { class: "time", "aria-hidden": "true" });
  return {
    element: h("span", { class: "scrub", part: "scrub" }, input, time),
    tick({ transport: { from, to, playhead, playing } }) {
      const [min, max] = [String(Math.floor(from)), String(Math.ceil(to))];
      if (input.min !== min || input.max !== max) [input.min, input.max, input.dataset.end] = [min, max, String(to)];
      input.valueAsNumber = playhead;
      const text = `${(playhead / 1000).toFixed(playhead < 10_000 || !playing ? 3 : 1)} s`;
      setText(time, text);
      if (!playing) input.setAttribute("aria-valuetext", text);
      else input.removeAttribute("aria-valuetext");
    },
  };
}

export function playbackControl(host: Host): Part {
  const { t } = host;
  const onchange = () => {
    host.playback = Number(select.value) || undefined;
    host.change((stepper) => stepper.set_speed(host.playback));
  };
  const select = h("select", { class: "playback", "aria-label": t("Playback speed"), part: "select", onchange });
  const sync = () => {
    const speeds = [...new Set([...SPEEDS, host.playback ?? 1])].sort((a, b) => b - a);
    const options = speeds.map((speed): [string, string] => [String(speed), t("Playback {0}", speedText(speed))]);
    setOptions(select, [["auto", t("Playback auto")], ...options], String(host.playback ?? "auto"));
  };
  sync();
  return { element: select, sync };
}

/** An iPhone has no full screen for this, nor has an iframe that is not allowed one. */
export function fullscreenControl(host: Host): Part {
  const { frame, t } = host;
  const toggle = () =>
    Promise.all([
      // It is refused only to a click that no visitor made.
      frame.matches(":fullscreen") ? document.exitFullscreen() : frame.requestFullscreen().catch(() => {}),
      import("../fullscreen").then(({ fillScreen }) => fillScreen(host), lacking("looplab-fullscreen.js")),
    ]).catch((error) => host.fail(error));
  const hidden = !document.fullscreenEnabled;
  return { element: button(t("Full screen"), toggle, { class: "fullscreen", part: "button", hidden }) };
}
