// embed.html: one figure, for hosts that allow an iframe but no script. The query holds its attributes,
// and the fragment may hold a share link, which becomes attributes too.

import { h, setText } from "../../core/dom";
import { lessonOutline, normalised } from "../../core/tables";
import { defineElement, figureOf } from "../../element/loop-lab";
import { SCENARIO_ATTRIBUTES } from "../../element/options";
import { isLink } from "../addresses";
import { codeOf, openLink } from "../parts/share/link";
import { attributesOf } from "../parts/share/snippets";
import { byId } from "../shell/find";

type Attributes = Record<string, string>;

/** Anyone can write this address, so it may not set `style`, a listener or the like. */
const isAllowed = (name: string): boolean =>
  name === "lang" || (/^(?!on)[a-z][a-z_-]*$/i.test(name) && !(name.toLowerCase() in HTMLElement.prototype));

const query: Attributes = Object.fromEntries(
  [...new URLSearchParams(location.search)]
    .filter(([name]) => isAllowed(name))
    .map(([name, value]) => [normalised(name), value]),
);

function show(attributes: Attributes, code = ""): HTMLElement {
  const element = h("loop-lab", attributes, code !== "" && h("script", { type: "text/looplab" }, code));
  byId("figure").replaceChildren(element);
  return element;
}

/** Only the core can read a link, so a first figure waits for it, and says why if it does not come. */
async function showLink(): Promise<void> {
  const { lang, theme, lesson = "" } = query;
  const figure = figureOf(show({ paused: "", ...(lang && { lang }), ...(theme && { theme }) }));
  await figure.started;
  const refusal = openLink(figure, location.hash);
  setText(byId("link-problem"), refusal);
  if (refusal || !figure.player) return byId("figure").replaceChildren();
  const { at = "", controls, playback, ...run } = figure.player.read(attributesOf);
  const asked = Object.entries(query).filter(([name]) => !SCENARIO_ATTRIBUTES.includes(name));
  show(
    {
      ...lessonOutline(lesson)?.presentation,
      ...(controls && { controls }),
      ...(playback && { playback }),
      // A link to the start plays.
      ...(figure.player.transport.playhead > 0 && { at }),
      ...Object.fromEntries(asked),
      ...run,
    },
    codeOf(figure.player),
  );
}

defineElement();
addEventListener("hashchange", () => location.reload());
if (isLink(location.hash)) showLink();
else show(query);
