// The HTML of a lesson and of a step of the story. Its numbers come from running its scenario.

import { h } from "../../core/dom";
import type { Say } from "../../core/words";
import { lessonPath, pageHref, symptomPath } from "../addresses";
import { MACHINE, SCENE } from "../parts/atlas/measures";
import { type Lesson, outcomeOf } from "../parts/course/lesson";
import { lessonScope, pairsOf, type Scope } from "../parts/course/scope";
import type { Outline } from "../parts/present/slide";
import { cureTabs } from "./cures";
import { engineTable } from "./engines";
import { listing, listingBar } from "./listing";
import { action, footnote, pageLink, paragraph } from "./prose";

const widget = (name: string, attributes = {}) => h("div", { "data-widget": name, ...attributes });

/** Where a script puts the atlas, and the figure that its cells open in. */
export const atlasPlaces = (): HTMLElement[] => [
  h("div", { id: "atlas", class: "needs-script" }),
  h("loop-lab", {
    id: "atlas-figure",
    ...pairsOf(`${SCENE} loop=catch-up tick=60Hz refresh=144Hz ${MACHINE}`),
    panels: "stage strip motion",
    verdict: "smoothness",
    measure: "judder",
    controls: "play step scrub playback",
    paused: true,
  }),
];

/** What may go under a lesson's figure, by its `extra`. */
const EXTRAS: Record<string, (t: Say, lesson: Lesson) => HTMLElement[] | Promise<HTMLElement[]>> = {
  atlas: (t) => [
    h("h2", {}, t("The atlas")),
    h("p", {}, t("One run for each tick rate and display. Darker is worse. Pick a cell to watch its run.")),
    ...atlasPlaces(),
  ],
  engines: async (t, { scenario }) => [await engineTable(scenario, t)],
  template: () => [widget("template", { class: "needs-script" })],
  hitch: (t) => [
    h(
      "p",
      {},
      t(
        "The same two settings decide what a hitch does. Here updates are cheap, and the machine freezes for half a second.",
      ),
    ),
    h("loop-lab", {
      id: "unity-hitch",
      ...pairsOf("loop=unity clamp=default,100ms vsync=on speed=100 hitch=500ms@1s duration=3s"),
      panels: "stage updates",
      controls: "tick clamp:2 play step scrub",
    }),
  ],
  landscape: (t) => [
    h("p", {}, t("Against a landscape the difference is plainer. Both of these start at 20 updates a second.")),
    h("loop-lab", {
      id: "landscape",
      ...pairsOf("scene=runner loop=catch-up,interpolate tick=20Hz collision=swept vsync=on verdict=smoothness"),
      panels: "stage motion",
      controls: "tick play step",
    }),
  ],
};

/** Its cures, and the symptoms that it explains. */
function inYourGame({ id, cures }: Lesson, symptoms: Lesson[], t: Say): HTMLElement[] {
  const links = symptoms
    .filter(({ lessons }) => lessons.includes(id))
    .map((symptom) => pageLink(symptomPath(symptom.id), t(symptom.title)));
  const parts = [
    ...cures.map((cure) => cureTabs(cure, t)),
    ...(links.length > 0 ? [h("p", { class: "sources" }, h("span", {}, t("In a game, it shows as:")), ...links)] : []),
  ];
  return parts.length > 0 ? [h("h2", { class: "in-engine" }, t("In your game")), ...parts] : [];
}

function outlineOf({ id, labels, paragraphs, presentation }: Lesson, t: Say): Outline {
  const times = paragraphs.flat().flatMap(({ text, isElse }) => (isElse ? [] : (text.match(/(?<=\]\(@)[^)]+/g) ?? [])));
  return {
    id,
    ...(labels && { labels: t(labels) }),
    ...(times.length > 0 && { times }),
    ...(/incident|failure|hitch/.test(presentation.controls ?? "") && { hasIncidents: true }),
  };
}

export async function lessonPage(
  lesson: Lesson,
  lessons: Lesson[],
  symptoms: Lesson[],
  t: Say,
): Promise<HTMLElement[]> {
  const scope = await lessonScope(lesson, {}, outcomeOf);
  const place = lessons.indexOf(lesson);
  const challenge =
    lesson.challenge !== undefined &&
    h(
      "p",
      { class: "challenge", "data-hints": JSON.stringify(lesson.hints.map((hint) => t(hint.text))) },
      h("strong", {}, t("Try it:")),
      ` ${t(lesson.challenge)} `,
      h("span", { class: "solved", role: "status" }),
    );
  const course = JSON.stringify(lessons.map((each) => outlineOf(each, t)));
  const present = h("button", { type: "button", id: "present", "data-course": course }, t("Present"));
  const tools = [
    action("reset", t("Reset")),
    action("sandbox", t("Open in the sandbox")),
    action("share", t("Share")),
    present,
  ];
  const article = h(
    "article",
    { id: lesson.id, class: "lesson column" },
    h(
      "p",
      { class: "crumbs" },
      pageLink("lessons/", t("Lesson {0} of {1}", place + 1, lessons.length)),
      ` · ${t(lesson.chapter)}`,
    ),
    h("h1", {}, t(lesson.title)),
    h("div", { class: "prose" }, ...lesson.paragraphs.map((passages) => paragraph(passages, scope, t)), footnote(t)),
    h("loop-lab", { id: `${lesson.id}-figure`, lesson: lesson.id, labels: lesson.labels && t(lesson.labels) }),
    h("div", { class: "after needs-script" }, challenge, h("p", { class: "buttons" }, ...tools)),
    ...((await EXTRAS[lesson.extra ?? ""]?.(t, lesson)) ?? []),
    ...inYourGame(lesson, symptoms, t),
  );
  const neighbour = (other: Lesson | undefined, rel: string, label: string) =>
    h(
      "a",
      other ? { rel, href: pageHref(lessonPath(other.id)) } : { href: pageHref("lessons/") },
      h("small", {}, label),
      t(other?.title ?? "All lessons"),
    );
  const links = [
    neighbour(lessons[place - 1], "prev", t("Previous")),
    neighbour(lessons[place + 1], "next", t("Next")),
  ];
  return [article, h("nav", { class: "neighbours column", "aria-label": t("Lessons") }, ...links)];
}

/** The right answer is the one that the run bears out. The style sheet shows which, once one is chosen. */
function question({ id, ask = "", choices }: Lesson, scope: Scope, t: Say): HTMLElement {
  const options = choices.map((choice) =>
    h(
      "label",
      { class: choice.holds(scope) ? "right" : "wrong" },
      h("input", { type: "radio", name: id }),
      t(choice.text),
    ),
  );
  return h(
    "fieldset",
    { class: "ask" },
    h("legend", {}, h("strong", {}, t("Predict:")), ` ${t(ask)}`),
    h("div", { class: "buttons" }, ...options),
    h(
      "p",
      { class: "reply needs-script" },
      h("span", { class: "waiting" }, t("Choose one, or press Play, to see the answer.")),
      h("span", { class: "right" }, t("Right. Watch it happen.")),
      h("span", { class: "wrong" }, t("Not so. Watch what happens.")),
    ),
  );
}

export async function storyStep(step: Lesson, t: Say): Promise<HTMLElement> {
  const scope = step.scenario ? await lessonScope(step, {}, outcomeOf) : {};
  const figure = () => [
    question(step, scope, t),
    h("loop-lab", { id: `${step.id}-figure`, ...pairsOf(step.scenario), ...step.presentation, paused: true }),
    footnote(t),
  ];
  const blocks = step.blocks.flatMap((block) => {
    if (block.is === "paragraph") return paragraph(step.paragraphs[block.place] ?? [], scope, t);
    if (block.is === "figure") return step.scenario ? figure() : widget(step.extra ?? "");
    if (block.is !== "code") throw new Error(`${step.id}.md: a step of the story has no ${block.is}.`);
    return step.extra === "save" ? [listingBar("save"), listing(block.lines, t)] : listing(block.lines, t);
  });
  return h("article", { id: step.id, class: "step prose" }, h("h3", {}, t(step.title)), ...blocks);
}
