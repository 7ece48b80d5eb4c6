// The game on two machines, side by side on one scrubber.
import { button, h, setText } from "../../core/dom";
import { type Box, type Film, isJpegUrl } from "../protocol";
import type { ReportWords } from "./words";

/** The last picture stays this long before the film starts again. */
const REST_MS = 700;

function outline({ x, y, width, height }: Box): HTMLElement {
  const element = h("span", { class: "outline" });
  const percent = (share: number) => `${share * 100}%`;
  Object.assign(element.style, { left: percent(x), top: percent(y), width: percent(width), height: percent(height) });
  return element;
}

function sideView({ label, pictures }: Film["sides"][number], aspect: number) {
  const image = h("img", { alt: label });
  const outlines = h("div");
  const screen = h("div", { class: "screen" }, image, outlines);
  screen.style.setProperty("--aspect", String(aspect));
  return {
    element: h("figure", {}, h("figcaption", {}, label), screen),
    show(index: number) {
      const picture = pictures[index];
      if (picture && isJpegUrl(picture.image)) image.src = picture.image;
      else image.removeAttribute("src");
      outlines.replaceChildren(...(picture?.outlines ?? []).map(outline));
    },
  };
}

/** `outlined` says what the outlines mean. */
export function filmView(
  { timesMs, startIndex, aspect, sides }: Film,
  words: ReportWords,
  outlined: string,
): HTMLElement {
  const views = sides.map((side) => sideView(side, aspect));
  const last = timesMs.length - 1;
  const scrubber = h("input", { type: "range", min: 0, max: last, "aria-label": words.time });
  const clock = h("span", { class: "clock" });
  const toggle = button(words.play, () => (timer === undefined ? play() : pause()));
  let timer: number | undefined;

  function show(index: number): void {
    for (const view of views) view.show(index);
    scrubber.value = String(index);
    setText(clock, `${((timesMs[index] ?? 0) / 1000).toFixed(2)} s`);
    scrubber.setAttribute("aria-valuetext", clock.textContent);
  }

  function play(index = 0): void {
    if (!element.isConnected) return;
    show(index);
    setText(toggle, words.pause);
    const waitMs = index < last ? (timesMs[index + 1] ?? 0) - (timesMs[index] ?? 0) : REST_MS;
    timer = window.setTimeout(() => play(index < last ? index + 1 : 0), waitMs);
  }

  function pause(): void {
    clearTimeout(timer);
    timer = undefined;
    setText(toggle, words.play);
  }

  scrubber.addEventListener("input", () => {
    pause();
    show(scrubber.valueAsNumber);
  });
  const hasOutlines = sides.some(({ pictures }) => pictures.some(({ outlines }) => outlines.length > 0));
  const element = h(
    "div",
    { class: "film" },
    h("div", { class: "sides" }, ...views.map((view) => view.element)),
    last > 0 ? h("div", { class: "scrubber" }, toggle, scrubber, clock) : h("p", { class: "aside" }, words.measured),
    hasOutlines && h("p", { class: "aside" }, outlined),
  );
  show(startIndex);
  return element;
}
