// After a cue is pressed, the reader must see the note, the picture, and the values in the cue's own sentence.
import { button, h, setText } from "../../core/dom";
import type { Figure } from "../figure";

const reveal = (element: Element | null, block: ScrollLogicalPosition = "nearest") =>
  element?.scrollIntoView({ block, behavior: "instant" });

/** The sentences of `block` that hold a live value. */
function liveSentences(block: Element, values: Element[]): string {
  const places = values.map((value) => {
    const before = new Range();
    before.setStart(block, 0);
    before.setEndBefore(value);
    return before.toString().length;
  });
  // A line break in the source would end a sentence.
  const sentences = new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(
    block.textContent.replace(/\s/g, " "),
  );
  return [...new Set(places.map((place) => sentences.containing(place)?.segment))].join("");
}

let endEcho: (() => void) | undefined;

/** Repeats those sentences at the foot of the figure, for as long as they are out of view. */
function echo(cue: HTMLElement, block: Element, values: Element[], figure: Figure): void {
  const words = h("span");
  const goBack = () => {
    reveal(block);
    cue.focus();
  };
  const back = button(figure.t("Back to the text"), goBack, { part: "button" });
  const element = h("p", { class: "message echo", hidden: true }, words, back);
  const write = () => setText(words, liveSentences(block, values));
  const inView = new Map<Element, boolean>();
  const changes = new MutationObserver(write);
  const sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView.set(target, isIntersecting);
    if (values.every((value) => inView.get(value))) endEcho?.();
    else element.hidden = false;
  });
  endEcho = () => {
    for (const observer of [changes, sight]) observer.disconnect();
    element.remove();
  };
  changes.observe(block, { childList: true, characterData: true, subtree: true });
  for (const value of values) sight.observe(value);
  write();
  figure.frame.append(element);
}

/** Scrolls as little as it can. What comes later here matters more, and wins where there is no room for all. */
export function bringIntoView(cue: HTMLElement, figure: Figure): void {
  const { frame } = figure;
  const block = cue.closest("p, li, dd, td, figcaption, loop-note") ?? cue.parentElement ?? cue;
  const values = [...block.querySelectorAll("loop-cue[show]")];
  endEcho?.();
  for (const part of [frame, cue, ...values, frame.querySelector(".sheet")]) reveal(part);
  if (frame.getBoundingClientRect().top < 0) reveal(frame, "start");
  // This keeps it clear of a sticky header, too.
  reveal(figure.seats.notes);
  if (values.length > 0) echo(cue, block, values, figure);
}
