// Present: the lessons' figures, one at a time, alone on the screen.
import { button, h, setText } from "../../../core/dom";
import { lessonOutline } from "../../../core/tables";
import type { Say } from "../../../core/words";
import { fitter } from "../../../element/fit";
import { LOOK_EVERY_MS } from "../../../element/sight";
import { lessonPath, pageHref } from "../../addresses";
import { remember } from "../course/progress";
import { type Outline, Slide } from "./slide";

/** Whether each key goes forward. A figure keeps those that one of its controls is using. */
const KEYS: Record<string, boolean> = { PageDown: true, ArrowRight: true, " ": true, PageUp: false, ArrowLeft: false };

class Presentation {
  readonly #title = h("h2");
  readonly #count = h("span", { class: "count" });
  readonly #box = h("div", { class: "box" });
  readonly #caption = h("p", { class: "caption", role: "status" });
  readonly #screen: HTMLElement;
  readonly #dialog: HTMLDialogElement;
  #slide: Slide;
  #fit = () => {};
  /** Presses are obeyed in order, each once its figure has started. */
  #presses = Promise.resolve();

  constructor(
    private readonly course: Outline[],
    first: Outline,
    private readonly t: Say,
  ) {
    const buttons = [
      button(`‹ ${t("Back")}`, () => this.#press(false)),
      button(`${t("Forward")} ›`, () => this.#press(true)),
      button(t("Close"), () => this.#dialog.close()),
    ];
    const head = h("div", { class: "head" }, this.#title, h("div", { class: "buttons" }, this.#count, ...buttons));
    this.#screen = h("div", { class: "screen", tabindex: -1, autofocus: true }, head, this.#box, this.#caption);
    this.#dialog = h("dialog", { class: "presenting", "aria-label": t("Present") }, this.#screen);
    this.#slide = this.#show(first, "0s");
    this.#slide.say(t("Page Down plays to the next moment, and Page Up goes back."));
  }

  open(): void {
    const [dialog, screen, { outline: first }] = [this.#dialog, this.#screen, this.#slide];
    const [timer, listening] = [setInterval(() => this.#fit(), LOOK_EVERY_MS), new AbortController()];
    // On the window, because the focus goes with a figure that is taken away.
    addEventListener("keydown", (event) => this.#onKey(event), { signal: listening.signal });
    screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
    dialog.addEventListener("close", () => {
      clearInterval(timer);
      listening.abort();
      dialog.remove();
      // The address is already that of the lesson that was reached.
      if (this.#slide.outline !== first) location.reload();
    });
    document.body.append(dialog);
    dialog.showModal();
    this.#fit();
    // Where there is no full screen, the dialog still fills the window.
    screen.requestFullscreen?.().catch(() => {});
  }

  #onKey(event: KeyboardEvent): void {
    const isOnButton = event.key === " " && event.target instanceof HTMLButtonElement;
    const isForward = KEYS[event.key];
    if (isForward === undefined || isOnButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#press(isForward);
  }

  #press(isForward: boolean): void {
    const obey = async () => {
      // A figure that cannot start says why, and is passed by.
      await this.#slide.element.ready.catch(() => {});
      if (!this.#dialog.open || this.#slide.move(isForward)) return;
      const next = this.course[this.course.indexOf(this.#slide.outline) + (isForward ? 1 : -1)];
      if (!next) return this.#slide.say(isForward ? this.t("That was the last lesson.") : "");
      this.#slide = this.#show(next, isForward ? "0s" : "end");
      history.replaceState(null, "", pageHref(lessonPath(next.id)) + location.search);
      remember("read", next.id);
    };
    this.#presses = this.#presses.then(obey).catch(reportError);
  }

  #show(outline: Outline, at: "0s" | "end"): Slide {
    const [slide, { t, course }] = [new Slide(outline, at), this];
    if (this.#box.contains(document.activeElement)) this.#screen.focus();
    setText(this.#title, t(lessonOutline(outline.id)?.title ?? ""));
    setText(this.#count, `${course.indexOf(outline) + 1} / ${course.length}`);
    this.#box.replaceChildren(slide.element);
    this.#caption.replaceChildren(slide.caption);
    this.#fit = fitter(this.#box, slide.figure);
    this.#fit();
    slide.figure.started.then(this.#fit);
    return slide;
  }
}

/** `opener` holds the outlines of the course. */
export function offerPresenting(opener: HTMLElement, id: string, t: Say): void {
  const course: Outline[] = JSON.parse(opener.dataset.course ?? "[]");
  const first = course.find((outline) => outline.id === id);
  if (first) opener.addEventListener("click", () => new Presentation(course, first, t).open());
}
