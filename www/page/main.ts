// The playground.
import { CaptureSection } from "../capture/section";
import { renderCourse } from "../course/article";
import { button, setText } from "../dom";
import { VIEWING } from "../element/controls";
import type { LoopLabElement } from "../element/interface";
import { defineElement, figureOf } from "../element/loop-lab";
import type { Host } from "../element/part";
import { inkProperties, laneClasses } from "../element/styles";
import { laneSettings } from "../settings/form";
import { openShare } from "../share/dialog";
import { scriptTag } from "../share/exports";
import { followAddress } from "./address";
import { byId } from "./find";
import { translatePage } from "./language";

const language = await translatePage();

const shareButton = (host: Host, label: string, focus: "link" | "tag") => ({
  element: button(label, () => host.player && openShare(host.player, focus), { part: "button" }),
});
VIEWING.share = (host) => shareButton(host, host.t("Share"), "link");
VIEWING.embed = (host) => shareButton(host, host.t("Embed"), "tag");
defineElement();

// Words in the prose take the colours of their marks in the figures.
const inks = new CSSStyleSheet();
inks.replaceSync(
  `:root{${inkProperties(0)}}@media (prefers-color-scheme:dark){:root{${inkProperties(1)}}}${laneClasses()}`,
);
document.adoptedStyleSheets = [inks];

const sandboxElement = byId<LoopLabElement>("sandbox-figure");
const sandbox = figureOf(sandboxElement);
const settings = laneSettings(sandbox, language.t);
byId("sandbox-settings").replaceChildren(settings.element);
const usualControls = sandboxElement.getAttribute("controls");
sandbox.listeners.add(settings).add({
  sync(player) {
    const controls = `${player.snapshot.scene_control ?? ""} ${usualControls}`.trim();
    if (controls !== sandboxElement.getAttribute("controls")) sandboxElement.setAttribute("controls", controls);
  },
});
const openInSandbox = (link: string) => {
  // The same address again would fire no event.
  history.replaceState(null, "", "#course");
  location.hash = link;
};
renderCourse(byId("lessons"), byId("contents"), language, openInSandbox);
// The browser looked for this anchor before the lessons were there.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
byId("captures").append(new CaptureSection(language).element);
followAddress(byId("sandbox"), sandboxElement);
setText(byId("embed-sample"), `${scriptTag()}\n<loop-lab lesson="hiccup"></loop-lab>`);
