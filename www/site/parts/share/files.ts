// The buttons that save a figure as a file.

import { button, h, setText } from "../../../core/dom";
import { isRefusal } from "../../../core/wasm";
import type { Player } from "../../../element/player";
import { csvOf, gifOf, type Look, pngOf, svgOf } from "./exports";
import { download } from "./save";
import { stretchFields } from "./stretch";

type Maker = (player: Player, look: Look) => string | Promise<BlobPart | null>;

/** `signal` calls off whatever is still being made. */
export function saveButtons(player: Player, look: () => Promise<Look>, signal: AbortSignal): HTMLElement {
  const { t } = player.language;
  const [problem, status] = [h("p", { class: "problem", role: "alert" }), h("span", { class: "help" })];
  const onProgress = (share: number) => setText(status, t("Drawing: {0}%", Math.floor(share * 100)));
  const save = (label: string, name: string, type: string, make: Maker) => {
    const element = button(label, async () => {
      if (element.ariaDisabled) return;
      // Not `disabled`, which would take the focus from it.
      element.ariaDisabled = "true";
      try {
        const content = await make(player, await look());
        if (content) download(name, new Blob([content], { type }));
        setText(problem, content ? "" : t("This figure has no picture to save."));
      } catch (error) {
        if (signal.aborted) return;
        setText(problem, isRefusal(error) ? error.message : t("The file could not be made: {0}", String(error)));
        problem.scrollIntoView({ block: "nearest" });
      } finally {
        element.ariaDisabled = null;
        setText(status, "");
      }
    });
    return element;
  };
  const stretch = stretchFields(player);
  const buttons = [
    save(t("Save SVG"), "looplab.svg", "image/svg+xml", svgOf),
    save(t("Save PNG"), "looplab.png", "image/png", pngOf),
    save(t("Save animation"), "looplab.gif", "image/gif", (_, look) =>
      gifOf(player, look, stretch.read(), { onProgress, signal }),
    ),
    save(t("Save frames as CSV"), "looplab.csv", "text/csv", (_, look) => csvOf(player, look, stretch.read())),
  ];
  return h("div", {}, stretch.element, h("p", { class: "buttons" }, ...buttons, status), problem);
}
