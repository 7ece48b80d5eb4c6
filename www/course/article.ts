// The course as an article: for each lesson its prose, its figure and its challenge.
import { course } from "../../build/course.js";
import { simulate } from "../core/simulate";
import { withStepper } from "../core/wasm";
import type { Language, Say } from "../core/words";
import { button, h, setText } from "../dom";
import { figureOf } from "../element/loop-lab";
import { openShare } from "../share/dialog";
import { engineTable } from "./engines";
import { markup } from "./markup";
import { inProse, lessonScope, type Outcome, type Scope, scopeOf } from "./scope";
import { templateBuilder } from "./template";

interface Lesson {
  id: string;
  chapter: string;
  title: string;
  paragraphs: string[];
  variants: Record<string, string>;
  numbers: ((scope: Scope) => unknown)[];
  challenge?: string;
  /** The name of something to put under the figure. */
  extra?: string;
  solved(scope: Scope): boolean;
}

const EXTRAS: Record<string, (t: Say) => HTMLElement> = { engines: engineTable, template: templateBuilder };

const lessons = course as unknown as Lesson[];

async function outcomeOf(scenario: string): Promise<Outcome> {
  return { report: await simulate(scenario), snapshot: withStepper(scenario, (stepper) => stepper.snapshot()) };
}

export function renderCourse(
  article: HTMLElement,
  contents: HTMLElement,
  language: Language,
  openInSandbox: (link: string) => void,
): void {
  const { t } = language;
  const chapters = [...new Set(lessons.map((lesson) => lesson.chapter))];
  const lessonsOf = (chapter: string) => lessons.filter((lesson) => lesson.chapter === chapter);
  const entry = ({ id, title }: Lesson) => h("li", {}, h("a", { href: `#${id}` }, t(title)));
  contents.replaceChildren(
    ...chapters.map((chapter) =>
      h("div", {}, h("strong", {}, t(chapter)), h("ol", {}, ...lessonsOf(chapter).map(entry))),
    ),
  );
  article.replaceChildren(
    ...chapters.flatMap((chapter) => [
      h("h3", {}, t(chapter)),
      ...lessonsOf(chapter).map((lesson) => lessonSection(lesson, language, openInSandbox)),
    ]),
  );
}

function lessonSection(lesson: Lesson, { t }: Language, openInSandbox: (link: string) => void): HTMLElement {
  const prose = h("div", { class: "prose" });
  const write = (numbers: string[]) =>
    prose.replaceChildren(...lesson.paragraphs.map((text) => h("p", {}, ...markup(t(text, ...numbers)))));
  write(lesson.numbers.map(() => "…"));
  lessonScope(lesson.id, lesson.variants, outcomeOf).then(
    (scope) => write(lesson.numbers.map((number) => inProse(number(scope)))),
    () => {}, // Without the wasm there are no numbers, and the figure says why.
  );

  const element = h("loop-lab", { lesson: lesson.id });
  const figure = figureOf(element);
  const tools = h(
    "p",
    { class: "buttons" },
    button(t("Reset"), () => figure.change((stepper) => stepper.reset(`lesson=${lesson.id}`))),
    button(
      t("Open in the sandbox"),
      () => figure.player && openInSandbox(figure.player.read((stepper) => stepper.link())),
    ),
    button(t("Share"), () => figure.player && openShare(figure.player, "link")),
  );
  const heading = h("h4", {}, h("a", { href: `#${lesson.id}` }, t(lesson.title)));
  const section = h(
    "article",
    { id: lesson.id, class: "lesson" },
    heading,
    prose,
    element,
    h("div", { class: "after" }, tools),
  );
  if (lesson.challenge) {
    const status = h("span", { class: "solved", role: "status" });
    const challenge = h(
      "p",
      { class: "challenge" },
      h("strong", {}, t("Try it:")),
      " ",
      t(lesson.challenge),
      " ",
      status,
    );
    tools.before(challenge);
    figure.listeners.add({
      tick(player) {
        // Judged on a finished run: halfway through, any lane has yet to go wrong.
        if (!player.transport.ended || player.transport.seeking) return;
        if (!lesson.solved(scopeOf({ report: player.report(), snapshot: player.snapshot }))) return;
        setText(status, t("Done."));
        challenge.classList.add("done");
      },
    });
  }
  section.append(EXTRAS[lesson.extra ?? ""]?.(t) ?? "");
  return section;
}
