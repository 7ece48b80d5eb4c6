// What stands in for a figure's panels while a long seek is worked through.
import { button, grouped, h, rounded, setText } from "../core/dom";
import type { Host, Part } from "./part";

/** With the clock standing this long, a loop is in a burst of unknown length. */
const STILL_MS = 400;

export function progressPanel(host: Host): Part {
  const [text, bar, count] = [h("span"), h("progress"), h("small")];
  const stop = button("", () => host.change((stepper) => stepper.stop_seeking()), { part: "button" });
  const box = h("div", { class: "progress" }, h("label", {}, text, bar, count), stop);
  const element = h("div", { class: "veil", hidden: true }, box);
  let moved = { to: 0, at: 0 };
  return {
    element,
    tick({ transport: { seeking }, isSeekLong }) {
      const { t } = host;
      if (element.hidden === isSeekLong) element.hidden = !isSeekLong;
      if (!seeking) return;
      if (seeking.reached !== moved.to) moved = { to: seeking.reached, at: performance.now() };
      const seconds = (ms: number) => rounded(ms / 1000, 1);
      setText(text, t("Simulating: {0} s of {1} s", seconds(seeking.reached), seconds(seeking.goal)));
      setText(count, t("Updates so far: {0}", grouped(seeking.updates)));
      setText(stop, t("Stop here"));
      if (performance.now() - moved.at > STILL_MS) bar.removeAttribute("value");
      else bar.value = seeking.reached / Math.max(1, seeking.goal);
    },
  };
}
