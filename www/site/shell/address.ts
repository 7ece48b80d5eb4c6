// The page's address holds the sandbox's run. So does the tab's storage, for a visit that comes without one.

import { setText } from "../../core/dom";
import type { Figure } from "../../element/figure";
import { isLink } from "../addresses";
import { fragmentOf, openLink } from "../parts/share/link";
import { byId } from "./find";
import { inStorage } from "./tab-storage";

/** WebKit throws after 100 `replaceState` calls in 30 s. */
const WRITE_AFTER_MS = 500;
const KEY = "looplab.sandbox";

export function followAddress(section: HTMLElement, figure: Figure): void {
  let touched = false;
  let timer = 0;

  const read = async () => {
    await figure.started;
    const { hash } = location;
    if (!isLink(hash)) return;
    touched = false;
    clearTimeout(timer);
    const refusal = openLink(figure, hash);
    setText(byId("link-problem"), refusal);
    if (!refusal) inStorage((storage) => storage.setItem(KEY, hash));
    // The sandbox has its readouts whatever figure the link came from.
    figure.player?.attempt((stepper) => stepper.set_view(`panels=${figure.player?.snapshot.panels.join()},readouts`));
  };
  const write = () => {
    if (!touched || !figure.player) return;
    const hash = `#${fragmentOf(figure, figure.player)}`;
    history.replaceState(null, "", hash);
    inStorage((storage) => storage.setItem(KEY, hash));
    setText(byId("link-problem"), "");
  };

  // A visitor who only watches keeps the address that they came with.
  for (const type of ["click", "input", "change"])
    section.addEventListener(type, () => (touched ||= figure.player !== undefined), { capture: true });
  figure.listeners.add({
    sync() {
      clearTimeout(timer);
      timer = window.setTimeout(write, WRITE_AFTER_MS);
    },
  });
  // A link that is followed does not wait for the timer.
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a[href]") && write(), {
    capture: true,
  });
  // Back brings back the run that Reset, or another scenario, threw away.
  figure.beforeReplace = () => {
    write();
    history.pushState(null, "");
  };
  addEventListener("hashchange", read);
  const kept = inStorage((storage) => storage.getItem(KEY));
  if (kept && !isLink(location.hash)) history.replaceState(null, "", kept);
  read();
}
