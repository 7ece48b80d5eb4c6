// embed.html: one figure, for hosts that allow an iframe but no script. The query holds its attributes,
// and the fragment may hold a share link.
import { isLink } from "../addresses";
import { h, setText } from "../dom";
import { defineElement, figureOf } from "../element/loop-lab";
import { openLink } from "./address";
import { byId } from "./find";

defineElement();

const element = h("loop-lab");
for (const [name, value] of new URLSearchParams(location.search)) {
  // Anyone can write this address, so it may not set `style`, a listener or the like.
  if (/^[a-z][a-z_-]*$/i.test(name) && (name === "lang" || !(name.toLowerCase() in element)) && !/^on/i.test(name))
    element.setAttribute(name, value);
  else if (name === "paused") element.setAttribute(name, "");
}
byId("figure").append(element);
addEventListener("hashchange", () => location.reload());

if (isLink(location.hash)) {
  element.ready.then(
    () => {
      const refusal = openLink(figureOf(element), location.hash);
      setText(byId("link-problem"), refusal);
      element.hidden = refusal !== "";
      if (element.hasAttribute("paused") || figureOf(element).player?.transport.playhead !== 0) return;
      figureOf(element).change((stepper) =>
        matchMedia("(prefers-reduced-motion: reduce)").matches ? stepper.show_outcome() : stepper.play(),
      );
    },
    () => {}, // The figure shows why it could not start.
  );
}
