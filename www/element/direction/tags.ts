// Mistakes in how the tags themselves are written: attributes that do nothing, and tags that were never closed.
import { scenarioError } from "../../core/refusal";
import type { Say } from "../../core/words";
import { needsReading } from "../strays";

/** What other tools call a figure's attributes. A slip of a letter or two is refused before this is asked. */
const OTHER_NAMES: [RegExp, string][] = [
  [/^(frame-?rate|(target|max)-?fps|cap)$/, "fps"],
  [/^((fixed-?)?(time-?)?step|dt|ups|tps)$/, "tick"],
  [/^(hz|display|monitor)$/, "refresh"],
  [/^(length|end|time)$/, "duration"],
  [/^(rate|slow-?mo(tion)?)$/, "playback"],
  [/^(play|scrub|fullscreen|reset|throttle|incident|code)$/, "controls"],
];

export function refuseAttribute(name: string, t: Say): never {
  const meant = OTHER_NAMES.find(([others]) => others.test(name))?.[1];
  const quoted = `"${name.slice(0, 60)}"`;
  throw scenarioError(
    meant
      ? t("{0} is not an attribute of a figure. Did you mean {1}?", quoted, meant)
      : t("{0} is not an attribute of a figure, and does nothing. Begin one of your own with data-.", quoted),
  );
}

export function refuseUnclosed({ localName }: Element, t: Say): never {
  throw scenarioError(
    t("<{0}> has taken in what follows it. Close it with </{0}>: HTML has no self-closing tags.", localName),
  );
}

/** An unclosed tag runs to the end of its parent, and what it holds is neither a poster nor one of ours. */
export function checkFigureClosed(figure: Element, t: Say): void {
  const holdsPoster = figure.firstElementChild?.matches("img, picture, svg");
  const isForeign = (child: Node) =>
    needsReading(child) && !child.nodeName.startsWith("LOOP-") && Boolean(child.textContent?.trim());
  const hasTakenIn = !figure.nextSibling && !holdsPoster && [...figure.childNodes].some(isForeign);
  if (!hasTakenIn && !figure.querySelector("loop-lab")) return;
  // The poster's place is hidden, so the rest of the post is shown after the figure.
  const place = figure.shadowRoot?.querySelector(".reserved slot");
  if (place) figure.shadowRoot?.append(place);
  if (figure.querySelector("loop-lab")) refuseUnclosed(figure, t);
  // Once it is parsed, a closed tag that is last in its parent looks just the same.
  throw scenarioError(
    t(
      "<loop-lab> holds text that is no note, so it is shown below. If you wrote <loop-lab />, close it with </loop-lab>. Put text for readers without JavaScript in <noscript>.",
    ),
  );
}

/** For each of our tags inside a figure. */
export function checkPlace(element: Element, figure: Element, t: Say): void {
  const { localName, parentElement: parent } = element;
  if (!/^loop-(note|code|cue|lab)$/.test(localName))
    throw scenarioError(t("<{0}> cannot go in a figure. Use <loop-note> or <loop-code>.", localName));
  if (!/^loop-(note|code)$/.test(localName) || parent === figure) return;
  const unclosed = parent?.closest("loop-note, loop-code");
  if (unclosed) refuseUnclosed(unclosed, t);
  throw scenarioError(
    t("<{0}> must be directly inside its figure, and not in a <{1}>.", localName, parent?.localName ?? ""),
  );
}

/** Whether a cue has taken in the rest of its sentence. A value would take the place of those words, so they are put back after it. */
export function releaseWords(cue: Element): boolean {
  const hasValue = cue.hasAttribute("show");
  const runsOn = hasValue ? /^[ \p{P}].*\p{L}/su : /^[ ,.，。].*\p{L}.*[.!?。！？]\s*$/su;
  const isUnclosed =
    (!cue.nextSibling && runsOn.test(cue.textContent)) || (hasValue && cue.querySelector("loop-cue") !== null);
  if (isUnclosed && hasValue) cue.after(...cue.childNodes);
  return isUnclosed;
}
