// This browser's own animation frames, fed to the lanes as they come.

import { live_refresh_hz, live_start } from "../../../../build/tools/looplab.js";
import { button, h, rounded, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { Figure } from "../../../element/figure";

/** The refresh rate is measured over this many frames before the lanes start. */
const WARM_UP = 20;
const RECENT = 120;
/** A shorter recording is a slip of the finger. */
const SHORTEST_MS = 1000;
const BLOCK_MS = 300;

export interface LiveSource {
  /** Starts and stops it. */
  toggle: HTMLElement;
  panel: HTMLElement;
  /** Ends it without keeping the recording. */
  abandon(): void;
  /** The frames so far, while it is recording and they are enough to keep. */
  soFar(): number[] | undefined;
}

export function liveSource(
  t: Say,
  figure: Figure,
  events: { onStart(): void; onStop(frameMs: number[]): void; onTooShort(): void },
): LiveSource {
  let request = 0;
  let frameMs: number[] = [];
  let longest = 0;
  let last: number | undefined;
  const readout = h("span");
  const block = () => {
    for (const until = performance.now() + BLOCK_MS; performance.now() < until; );
  };
  const panel = h(
    "p",
    { class: "buttons", hidden: true },
    button(t("Really block this page for {0} ms", BLOCK_MS), block, { class: "primary" }),
    readout,
  );

  const abandon = () => {
    cancelAnimationFrame(request);
    request = 0;
    panel.hidden = true;
    setText(toggle, t("Use this browser's frames"));
  };
  const soFar = () => (request && frameMs.reduce((total, ms) => total + ms, 0) >= SHORTEST_MS ? frameMs : undefined);
  const stop = () => {
    const recording = soFar();
    abandon();
    if (recording) events.onStop(recording);
    else events.onTooShort();
  };
  const onFrame = (timestamp: number) => {
    request = requestAnimationFrame(onFrame);
    const ms = Number(rounded(timestamp - (last ?? timestamp), 3));
    last = timestamp;
    const { player } = figure;
    if (ms <= 0 || !player) return;
    if (frameMs.length >= WARM_UP && !player.read((stepper) => stepper.record_frame(ms))) return stop();
    frameMs.push(ms);
    longest = Math.max(longest, ms);
    if (frameMs.length === WARM_UP) {
      figure.change((stepper) => {
        stepper.edit(live_start(Float64Array.from(frameMs)));
        stepper.pause();
      });
    }
    player.draw();
    if (frameMs.length % WARM_UP === 0 || ms === longest) {
      const rate = player.read(() => live_refresh_hz(Float64Array.from(frameMs.slice(-RECENT))));
      setText(
        readout,
        t(
          "Your display is giving this page {0} frames a second. Longest frame so far: {1} ms. Try switching tabs.",
          rounded(rate, 1),
          rounded(longest, 1),
        ),
      );
      player.tick();
    }
  };
  const start = () => {
    [frameMs, longest, last] = [[], 0, undefined];
    panel.hidden = false;
    setText(toggle, t("Stop, and keep the recording"));
    events.onStart();
    request = requestAnimationFrame(onFrame);
  };
  const toggle = button(t("Use this browser's frames"), () => (request ? stop() : start()));
  return { toggle, panel, abandon, soFar };
}
