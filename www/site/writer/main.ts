// Writes the site's pages into dist/. It runs under Node, in the build.

import { appendFileSync, readFileSync } from "node:fs";
import { course, story } from "../../../build/course.js";
import { loadCore } from "../../core/wasm";
import { ENGLISH, type Language, language } from "../../core/words";
import { laneClasses } from "../../element/styles";
import { lessonPath } from "../addresses";
import type { Lesson } from "../parts/course/lesson";
import { addShareControls } from "../shell/start";
import { contentsOf } from "./contents";
import { fragment } from "./files";
import { gallery } from "./gallery";
import { atlasPlaces, lessonPage, storyStep } from "./lesson";
import { type Page, type Site, writePage } from "./page";
import { INKS_CSS } from "./poster";

const lessons = course as unknown as Lesson[];

/** The pages that are written by hand: each one's path, and its name in html/ and in page/entries/. */
const PLAIN = { "play/": "play", "sandbox/": "sandbox", "your-frames/": "frames", "your-game/": "your-game" };

const front: Page = {
  path: "",
  entry: "front",
  async fill(_, { t }) {
    for (const step of story as unknown as Lesson[]) document.getElementById("story")?.append(await storyStep(step, t));
  },
};

const pages: Page[] = [
  front,
  ...Object.entries(PLAIN).map(([path, entry]): Page => ({ path, entry, main: fragment(entry) })),
  {
    path: "embedding/",
    entry: "embedding",
    main: fragment("embedding"),
    fill: async (_, { t }) => document.getElementById("gallery")?.append(...gallery(t)),
  },
  {
    path: "your-loop/",
    entry: "your-loop",
    main: fragment("your-loop"),
    fill: async () => document.getElementById("tick-rates")?.append(...atlasPlaces()),
  },
  {
    path: "lessons/",
    entry: "contents",
    main: "",
    fill: async (main, language) => main.append(contentsOf(lessons, language)),
  },
  ...lessons.map(
    (lesson): Page => ({
      path: lessonPath(lesson.id),
      entry: lesson.extra === "atlas" ? "atlas-lesson" : "lesson",
      main: "",
      description: lesson.summary,
      fill: async (main, { t }) => main.append(...(await lessonPage(lesson, lessons, t))),
    }),
  ),
  { path: "examples/fix-the-tunnel.html", own: readFileSync("www/site/examples/fix-the-tunnel.html", "utf8") },
];

/** Returns every English text that it asked a translation of. */
export async function writeSite(
  site: Site,
  translations: Record<string, { words: Record<string, string> }>,
): Promise<string[]> {
  const asked = new Set<string>();
  const noting = ({ t, ...rest }: Language): Language => ({
    ...rest,
    t: (text, ...values) => {
      asked.add(text);
      return t(text, ...values);
    },
  });
  const others = Object.entries(translations).map(([tag, { words }]) => language(tag, new Map(Object.entries(words))));
  // Words in the prose, and posters, take the colours of the figures.
  appendFileSync("dist/page.css", INKS_CSS + laneClasses());
  await loadCore();
  addShareControls();
  for (const spoken of [noting(ENGLISH), ...others]) for (const page of pages) await writePage(page, spoken, site);
  return [...asked];
}
