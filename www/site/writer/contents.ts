// The contents page: a card for each lesson, under its chapter.

import { h } from "../../core/dom";
import { withStepper } from "../../core/wasm";
import type { Language, Say } from "../../core/words";
import { attributeFor } from "../../element/options";
import type { Report } from "../../types";
import { fileHref, lessonPath } from "../addresses";
import type { Lesson } from "../parts/course/lesson";
import { pairsOf } from "../parts/course/scope";
import { writeFile } from "./files";
import { optionsOf, posterOf, standalone } from "./poster";
import { pageLink, underHeadings } from "./prose";

const THUMBNAIL_WIDTH = 352;

const WORST_FIRST = ["bad", "warning", "good"];

/** The lesson's figure cut down to the lane that fares worst, unless its `tile` names a `lane` or other attributes. */
function faultOf({ scenario, presentation, labels, tile = "" }: Lesson, t: Say): HTMLElement {
  const { lane: named, ...attributes } = pairsOf(tile);
  return withStepper(scenario, (stepper) => {
    stepper.set_view(`verdict=${presentation.verdict ?? "auto"}`);
    stepper.show_outcome();
    while (stepper.seek_on());
    const ranks = (JSON.parse(stepper.report()) as Report).lanes.map(({ tone }) => WORST_FIRST.indexOf(tone));
    const lane = named ? Number(named) - 1 : ranks.indexOf(Math.min(...ranks));
    stepper.set_lanes(Uint32Array.of(lane));
    const name = labels && t(labels).split(/[,，]/)[lane];
    const run = Object.entries(stepper.shared().run).map(([key, value]) => [attributeFor(key), value]);
    return h("loop-lab", { ...Object.fromEntries(run), ...presentation, cursor: "1", labels: name, ...attributes });
  });
}

function card(lesson: Lesson, language: Language): HTMLElement {
  const { id, title, summary = "", challenge } = lesson;
  const { t, tag } = language;
  const file = `pictures/${tag}/${id}.svg`;
  const { svg } = posterOf(optionsOf(faultOf(lesson, t)), language, THUMBNAIL_WIDTH);
  writeFile(file, standalone(svg));
  return h(
    "li",
    { "data-lesson": id, "data-challenge": challenge !== undefined },
    h("img", { loading: "lazy", src: fileHref(file), alt: "" }),
    pageLink(lessonPath(id), t(title)),
    h("p", {}, t(summary)),
    h("small", { class: "if-read" }, t("Opened")),
    h("small", { class: "if-achieved" }, t("Solved")),
  );
}

export function contentsOf(lessons: Lesson[], language: Language): HTMLElement {
  const { t } = language;
  const cards = (own: Lesson[]) => [h("ol", {}, ...own.map((lesson) => card(lesson, language)))];
  const chapters = underHeadings(lessons, ({ chapter }) => t(chapter), cards);
  return h(
    "section",
    { id: "contents" },
    h("h1", {}, t("Lessons")),
    h(
      "p",
      { class: "intro" },
      t("Each lesson is one figure and one idea. Move a slider, and the numbers in the text follow."),
    ),
    h(
      "p",
      { class: "sources" },
      pageLink("#story", t("The story")),
      pageLink("play/", t("The game")),
      pageLink("search/", t("Search")),
    ),
    h("p", { id: "progress", class: "needs-script" }),
    ...chapters,
  );
}
