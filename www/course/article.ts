// The course as an article: for each lesson its prose, its figure and its challenge.
import type { Language, Say } from "../core/words";
import { button, h } from "../dom";
import { figureOf } from "../element/loop-lab";
import { openShare } from "../share/dialog";
import { challengePart } from "./challenge";
import { engineTable } from "./engines";
import { followSettings, type Lesson, lessons } from "./lesson";
import { prosePart } from "./prose";
import { templateBuilder } from "./template";

const EXTRAS: Record<string, (t: Say) => HTMLElement> = { engines: engineTable, template: templateBuilder };

export function renderCourse(
  article: HTMLElement,
  contents: HTMLElement,
  { t }: Language,
  openInSandbox: (link: string) => void,
): void {
  contents.replaceChildren();
  article.replaceChildren();
  for (const chapter of new Set(lessons.map((lesson) => lesson.chapter))) {
    const list = h("ol");
    contents.append(h("div", {}, h("strong", {}, t(chapter)), list));
    article.append(h("h3", {}, t(chapter)));
    for (const lesson of lessons.filter((lesson) => lesson.chapter === chapter)) {
      const entry = h("li", {}, h("a", { href: `#${lesson.id}` }, t(lesson.title)));
      list.append(entry);
      article.append(lessonSection(lesson, t, entry, openInSandbox));
    }
  }
}

function lessonSection(lesson: Lesson, t: Say, entry: HTMLElement, openInSandbox: (link: string) => void): HTMLElement {
  const element = h("loop-lab", { lesson: lesson.id });
  const figure = figureOf(element);
  const prose = prosePart(lesson, t, () => figure.reset());
  const challenge = lesson.challenge ? challengePart(lesson, lesson.challenge, t, entry) : undefined;
  followSettings(lesson, figure, (scopes) => {
    prose.show(scopes);
    challenge?.show(scopes);
  });
  const tools = h(
    "p",
    { class: "buttons" },
    button(t("Reset"), () => figure.reset()),
    button(
      t("Open in the sandbox"),
      () => figure.player && openInSandbox(figure.player.read((stepper) => stepper.link())),
    ),
    button(t("Share"), () => figure.player && openShare(figure.player, "link")),
  );
  return h(
    "article",
    { id: lesson.id, class: "lesson" },
    h("h4", {}, h("a", { href: `#${lesson.id}` }, t(lesson.title))),
    prose.element,
    element,
    h("div", { class: "after" }, challenge?.element, tools),
    EXTRAS[lesson.extra ?? ""]?.(t),
  );
}
