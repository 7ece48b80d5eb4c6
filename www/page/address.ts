// The page's address holds the sandbox's run.
import { isLink } from "../addresses";
import { Stepper } from "../core/wasm";
import { setText } from "../dom";
import type { Figure } from "../element/figure";
import type { LoopLabElement } from "../element/interface";
import { figureOf } from "../element/loop-lab";
import { byId } from "./find";

/** WebKit throws after 100 `replaceState` calls in 30 s. */
const WRITE_AFTER_MS = 500;

/** Returns why the link was refused, or "" if it was not. */
export const openLink = (figure: Figure, hash: string): string => figure.open(() => Stepper.from_link(hash));

export function followAddress(section: HTMLElement, element: LoopLabElement): void {
  const figure = figureOf(element);
  let touched = false;
  let timer = 0;

  const read = async () => {
    const { hash } = location;
    if (!isLink(hash)) return;
    touched = false;
    clearTimeout(timer);
    // The figure shows why, if it cannot start.
    await element.ready.catch(() => {});
    setText(byId("link-problem"), openLink(figure, hash));
    // The sandbox has its readouts whatever figure the link came from.
    figure.player?.attempt((stepper) => stepper.set_view(`panels=${figure.player?.snapshot.panels.join()},readouts`));
  };
  const write = () => {
    const link = figure.player?.read((stepper) => stepper.link());
    if (link) history.replaceState(null, "", `#${link}`);
    setText(byId("link-problem"), "");
  };

  // A visitor who only watches keeps the address that they came with.
  for (const type of ["click", "input", "change"])
    section.addEventListener(type, () => (touched = true), { capture: true });
  figure.listeners.add({
    sync() {
      clearTimeout(timer);
      if (touched) timer = window.setTimeout(write, WRITE_AFTER_MS);
    },
  });
  addEventListener("hashchange", read);
  read();
}
