// A paper flipbook: a dozen pictures of a bounce, and the one that is on top.

import { button, h, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";

const PAGES = 12;

function draw(page: HTMLElement, number: number): void {
  const along = number / PAGES;
  page.style.setProperty("--across", (number / (PAGES - 1)).toFixed(3));
  page.style.setProperty("--up", (4 * along * (1 - along)).toFixed(3));
  page.dataset.number = String(number + 1);
}

export function flipbook(t: Say): HTMLElement {
  const pages = Array.from({ length: PAGES }, () => h("div", { class: "page" }));
  const top = h("div", { class: "page top" });
  let [open, timer] = [0, 0];
  const turnTo = (number: number) => {
    open = number % PAGES;
    draw(top, open);
    for (const [i, page] of pages.entries()) page.classList.toggle("open", i === open);
  };
  const flip = (isOn: boolean) => {
    clearInterval(timer);
    timer = isOn ? window.setInterval(() => turnTo(open + 1), 1000 / rate.valueAsNumber) : 0;
    setText(play, isOn ? t("Pause") : t("Play"));
    setText(count, rate.value);
  };
  const turnOne = () => {
    flip(false);
    turnTo(open + 1);
  };
  const rate = h("input", { type: "range", min: 1, max: 30, value: 3, oninput: () => flip(true) });
  const count = h("b", { "aria-hidden": "true" }, "3");
  const play = button(t("Play"), () => flip(!timer), { class: "primary" });
  pages.forEach(draw);
  turnTo(0);
  const description = t("A flipbook. On each of its pages, a ball is a little further along one bounce.");
  const element = h(
    "div",
    { class: "flipbook" },
    h("div", { class: "book", role: "img", "aria-label": description }, top, h("div", { class: "pages" }, ...pages)),
    h(
      "p",
      { class: "buttons needs-script" },
      play,
      button(t("Turn one page"), turnOne),
      h("label", {}, t("Pages a second"), rate, count),
    ),
  );
  // There is none while the site is being built.
  if (globalThis.IntersectionObserver)
    new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || flip(false)).observe(element);
  return element;
}
