// What stands in for the picture while a long seek is worked through.
import { button, h, rounded, setText } from "../dom";
import type { Host, Part } from "./part";

export function progressPanel(host: Host): Part {
  const [text, bar] = [h("span"), h("progress")];
  const stop = button("", () => host.change((stepper) => stepper.stop_seeking()), { part: "button" });
  const element = h("div", { class: "progress", hidden: true }, h("label", {}, text, bar), stop);
  return {
    element,
    tick({ transport: { seeking }, isSeekLong }) {
      const { t } = host;
      if (element.hidden === isSeekLong) element.hidden = !isSeekLong;
      if (!seeking || !isSeekLong) return;
      const seconds = (ms: number) => rounded(ms / 1000, 1);
      setText(text, t("Simulating: {0} s of {1} s", seconds(seeking.reached), seconds(seeking.goal)));
      setText(stop, t("Stop here"));
      bar.value = seeking.reached / Math.max(1, seeking.goal);
    },
  };
}
