// The embedding page's examples. Each is shown as text to copy, and that same text is put in the page to run.

import { h } from "../../core/dom";
import type { Say } from "../../core/words";

interface Example {
  id: string;
  title: string;
  about: string;
  html: string;
}

/** An opening tag that children follow is on one line, or Markdown would take it for a paragraph. */
const examples = (t: Say): Example[] => [
  {
    id: "names",
    title: t("Before and after"),
    about: t("Name the lanes, pick what the verdict is about, and let it play over and over."),
    html: `<loop-lab scene="wall" loop="variable,catch-up" hitch="150ms@900ms" duration="1.3s"
  labels="${t("Before, After")}" verdict="scene" panels="stage" controls="play scrub" repeat></loop-lab>`,
  },
  {
    id: "moment",
    title: t("Stop on the bad frame"),
    about: t("It opens paused at a moment, and the reader can step from there."),
    html: `<loop-lab scene="wall" loop="variable" hitch="150ms@900ms" duration="1.3s"
  at="1.09s" verdict="scene"></loop-lab>`,
  },
  {
    id: "notes",
    title: t("A machine that slows down, with notes"),
    about: t("Change a setting at a set time. Each note shows from its time until the next, and can light a lane."),
    html: `<loop-lab loop="capped,catch-up" duration="6s" speed="120" change="2s:render:30ms" verdict="speed" panels="stage" controls="play scrub" repeat>
  <loop-note>${t("While frames are quick, both loops keep time.")}</loop-note>
  <loop-note at="2s" lane="1">${t("Now frames are slow. With one update in each, this game slows down.")}</loop-note>
  <loop-note at="4s" lane="2">${t("This one runs extra updates, and keeps time.")}</loop-note>
</loop-lab>`,
  },
  {
    id: "listing",
    title: t("Your own code, in any language"),
    about: t("Say which lines update, render and wait. They are marked as the lane does each."),
    html: `<loop-lab loop="capped" update="4ms" render="7ms" duration="100ms" window="100ms" playback="1/100" panels="timeline" controls="play scrub" repeat>
  <loop-code update="3" render="4" wait="5"><pre>
while running:
    start = now()
    update(STEP)
    draw()
    sleep(start + STEP - now())
</pre></loop-code>
</loop-lab>`,
  },
  {
    id: "prose",
    title: t("Prose that drives the figure"),
    about: t("Words can go to a moment, change a setting, light a lane or show a live value, with no script of yours."),
    html: `<loop-lab scene="wall" loop="variable,catch-up" hitch="150ms@900ms" duration="1.3s"
  verdict="scene" panels="stage" controls="play scrub"></loop-lab>
<p>
  ${t("Stop {0}before the hitch{1} or {2}after it{1}.", '<loop-cue seek="0.89s">', "</loop-cue>", '<loop-cue seek="1.09s">')}
  ${t("The longest step of {0}the first ball{1} so far is {2} ms.", '<loop-cue light="lane-1">', "</loop-cue>", '<loop-cue show="longestStepMs:1">…</loop-cue>')}
  ${t("Now try {0}a swept test{1}, and then {2}the plain one{1} again.", '<loop-cue set="collision=swept">', "</loop-cue>", '<loop-cue set="collision=overlap">')}
</p>`,
  },
  {
    id: "slider",
    title: t("One slider"),
    about: t("Any setting can be a control, for every lane or for one."),
    html: `<loop-lab loop="catch-up,interpolate" tick="15Hz" vsync="on"
  verdict="smoothness" panels="stage" controls="tick play"></loop-lab>`,
  },
];

export function gallery(t: Say): HTMLElement[] {
  return examples(t).map(({ id, title, about, html }) => {
    const live = h("div", { class: "live-example" });
    live.innerHTML = html;
    live.querySelector("loop-lab")?.setAttribute("id", `${id}-figure`);
    const copy = h("div", { class: "needs-script", "data-widget": "tag" });
    return h(
      "section",
      { id, class: "example" },
      h("h3", {}, title),
      h("p", {}, about),
      live,
      copy,
      h("pre", { class: "snippet" }, html),
    );
  });
}
