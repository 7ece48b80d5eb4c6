// What an author chooses about a tag, an iframe or a saved file.

import { h, setText } from "../../../core/dom";
import { TRANSLATIONS } from "../../../core/languages";
import type { Host } from "../../../element/part";
import type { Player } from "../../../element/player";
import { field } from "./field";
import { portableControls } from "./link";
import { remembering } from "./memory";
import { type Choices, siteFolder } from "./snippets";

/** Where the archive's folder is, if it is unpacked at the top of a site. */
export const OWN_FOLDER = "/looplab/";

const menu = (...options: [value: string, label: string][]) =>
  h("select", {}, ...options.map(([value, label]) => h("option", { value }, label)));

export function choicesForm(
  host: Host,
  player: Player,
): { element: HTMLElement; read(): Choices & { hasPoster: boolean } } {
  const { t, tag } = player.language;
  const controls = menu(
    ["here", t("As here")],
    ["play step scrub playback", t("Playback")],
    ["hitch cost play step scrub playback code", t("Playback, hitch, cost and code")],
    ["play step scrub fullscreen", t("For slides")],
    ["cost play", t("One slider")],
    ["none", t("None")],
  );
  const opening = menu(["frame", t("Paused here")], ["start", t("From the start")], ["repeat", t("Over and over")]);
  // An endless run has no end to start again from.
  if (!player.snapshot.has_end) opening.lastChild?.remove();
  const theme = menu(["", t("The reader's")], ["light", t("Light")], ["dark", t("Dark")]);
  const languages = Object.entries(TRANSLATIONS).map(([each, { name }]): [string, string] => [each, name]);
  const lang = menu(["en", "English"], ...languages, ["", t("The post's")]);
  lang.value = tag;
  const folder = menu(["here", t("On this site")], [OWN_FOLDER, t("On mine, in {0}", OWN_FOLDER)]);
  const poster = h("input", { type: "checkbox" });
  for (const [name, input] of Object.entries({ controls, opening, theme, lang, folder, poster }))
    remembering(name, input);
  const problem = h("p", { class: "problem", role: "alert" });
  const names = h("input", {
    type: "text",
    value: player.read((stepper) => stepper.shared()).direction.labels,
    placeholder: t("Before, After"),
    oninput: () =>
      setText(
        problem,
        player.attempt((stepper) => stepper.set_labels(names.value)),
      ),
  });
  return {
    element: h(
      "div",
      { class: "snippet-choices" },
      field(t("Opens"), opening),
      field(t("Controls"), controls),
      field(t("Lane names"), names),
      field(t("Theme"), theme),
      field(t("Language"), lang),
      field(t("Files"), folder),
      problem,
      h(
        "label",
        { class: "tick" },
        poster,
        t("Include a poster, for readers without JavaScript. It makes the tag much longer."),
      ),
    ),
    read: () => ({
      controls:
        controls.value === "here" ? portableControls(host.controls, player).join(" ") || "none" : controls.value,
      opening: opening.value as Choices["opening"],
      theme: theme.value,
      lang: lang.value,
      folder: folder.value === "here" ? siteFolder() : folder.value,
      hasPoster: poster.checked,
    }),
  };
}
