// Everything outside a figure that decides whether and how it is drawn.
import { unlessCrashed } from "../core/wasm";
import { magnificationOf } from "./scale";
import { isShown, LOOK_EVERY_MS } from "./sight";

export interface Surroundings {
  /** Whether the frame is shown in the viewport of a tab that is showing, and whether the box is in that viewport. */
  onVisible(visible: boolean, boxVisible: boolean): void;
  /** Its width, the pixel ratio, its magnification, the colours or the fonts have changed. */
  onRestyle(): void;
}

/** Watches until `signal` aborts. `box` must not take its width from the canvas, or the two would grow each other. */
export function watchSurroundings(
  frame: HTMLElement,
  box: HTMLElement,
  listener: Surroundings,
  signal?: AbortSignal,
): void {
  const inView = new Map<Element, boolean>();
  const shows = (element: Element) => inView.get(element) === true && !document.hidden;
  let [timer, wasShown, magnification] = [0, false, 1];
  const report = () => {
    wasShown = isShown(frame);
    unlessCrashed(() => listener.onVisible(shows(frame) && wasShown, shows(box)));
    clearInterval(timer);
    if (shows(frame)) timer = window.setInterval(look, LOOK_EVERY_MS);
  };
  const restyle = () => {
    magnification = magnificationOf(box);
    unlessCrashed(() => listener.onRestyle());
  };
  const look = () => {
    if (magnification !== magnificationOf(box)) restyle();
    if (wasShown !== isShown(frame)) report();
  };
  const intersections = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView.set(target, isIntersecting);
    report();
  });
  const resizes = new ResizeObserver(restyle);
  intersections.observe(frame);
  intersections.observe(box);
  resizes.observe(box);
  signal?.addEventListener("abort", () => {
    intersections.disconnect();
    resizes.disconnect();
    clearInterval(timer);
  });
  document.addEventListener("visibilitychange", report, { signal });
  // On paper, all of the page is in view.
  addEventListener("beforeprint", () => unlessCrashed(() => listener.onVisible(true, true)), { signal });
  addEventListener("afterprint", report, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle, { signal });
  // Text is measured, and a font that arrives late has other widths.
  document.fonts.addEventListener("loadingdone", restyle, { signal });
  // The frame's colours have a 1 ms transition, which is how a host's change of custom properties gets noticed.
  frame.addEventListener("transitionend", (event) => event.target === frame && restyle(), { signal });
  frame.addEventListener("contextrestored", restyle, { signal, capture: true });

  // The ratio can change with no resize, and a query matches only the ratio that it was made for.
  const watchRatio = () => {
    const onChange = () => {
      restyle();
      watchRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { signal, once: true });
  };
  watchRatio();
}
