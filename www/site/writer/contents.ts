// The contents page: a card for each lesson, under its chapter.

import { h } from "../../core/dom";
import { type Stepper, withStepper } from "../../core/wasm";
import type { Language } from "../../core/words";
import { attributeFor, canvasHeights, type Options } from "../../element/options";
import type { LaneReport, Report } from "../../types";
import { fileHref, lessonPath } from "../addresses";
import type { Lesson } from "../parts/course/lesson";
import { pairsOf } from "../parts/course/scope";
import { writeFile } from "./files";
import { optionsOf, posterOf, standalone } from "./poster";
import { pageLink, underHeadings } from "./prose";

const THUMBNAIL_WIDTH = 352;

const WORST_FIRST = ["bad", "warning", "good"];

/** These draw a lane's verdict themselves. */
const WITH_VERDICTS = ["stage", "pipeline"];

/**
 * The lesson's figure cut down to the `lanes` that its `tile` names, or else the one that fares worst, and the first
 * of those lanes' reports.
 */
function faultOf({ scenario, presentation, tile = "" }: Lesson, language: Language): [Options, LaneReport | undefined] {
  const { lanes: named, ...attributes } = pairsOf(tile);
  const cut = (stepper: Stepper): [Options, LaneReport | undefined] => {
    stepper.set_view(`verdict=${attributes.verdict ?? presentation.verdict ?? "auto"}`);
    stepper.show_outcome();
    while (stepper.seek_on());
    const { lanes }: Report = JSON.parse(stepper.report());
    const ranks = lanes.map(({ tone }) => WORST_FIRST.indexOf(tone));
    const kept = named?.split(",").map((lane) => Number(lane) - 1) ?? [ranks.indexOf(Math.min(...ranks))];
    stepper.set_lanes(Uint32Array.from(kept));
    const run = Object.entries(stepper.shared().run).map(([key, value]) => [attributeFor(key), value]);
    const figure = h("loop-lab", { ...Object.fromEntries(run), ...presentation, cursor: "1", ...attributes });
    return [optionsOf(figure), lanes[kept[0] ?? 0]];
  };
  return withStepper(scenario, cut, language);
}

function card(lesson: Lesson, language: Language): HTMLElement {
  const [{ id, title, summary = "", challenge }, { t, tag }] = [lesson, language];
  const file = `pictures/${tag}/${id}.svg`;
  const [options, lane] = faultOf(lesson, language);
  const { svg } = posterOf(options, language, THUMBNAIL_WIDTH);
  const height = canvasHeights(options.panels, options.scene, options.lanes).narrow;
  const isUntold = !options.panels.some((panel) => WITH_VERDICTS.includes(panel)) && lane?.tone !== "good";
  writeFile(file, standalone(svg));
  return h(
    "li",
    { "data-lesson": id, "data-challenge": challenge !== undefined },
    h(
      "div",
      { class: "picture", "aria-hidden": "true" },
      isUntold && h("b", { class: lane?.tone }, lane?.verdict),
      h("img", { loading: "lazy", src: fileHref(file), alt: "", width: THUMBNAIL_WIDTH, height }),
    ),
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
