// The Share dialog.

import { button, h, setText } from "../../../core/dom";
import { loadedLanguage, loadLanguage } from "../../../core/languages";
import type { Say } from "../../../core/words";
import type { Host } from "../../../element/part";
import type { Listener } from "../../../element/player";
import { fileHref } from "../../addresses";
import { choicesForm, OWN_FOLDER } from "./choices";
import { lookOf } from "./exports";
import { saveButtons } from "./files";
import { linkOf } from "./link";
import { copyField } from "./save";
import { iframeOf, tagOf } from "./snippets";

const isLocal = (): boolean => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

function hostingNeeds(folder: string, t: Say): string {
  if (folder === OWN_FOLDER)
    return t(
      "Unzip the files at the top of your site, so that {0} is there. Any static host will do.",
      `${OWN_FOLDER}looplab.js`,
    );
  return isLocal()
    ? t(
        "These addresses work only on this computer, while looplab is running. To publish, put the files on your own site, and say so under Files.",
      )
    : t(
        "The tag loads its files from this site, which must send the header Access-Control-Allow-Origin. To depend on no other site, put the files on your own, and say so under Files.",
      );
}

/** Pauses the figure, so that everything offered shows the same frame. */
export function openShare(host: Host, focus: "link" | "tag"): void {
  const { player, t } = host;
  if (!player) return;
  player.change((stepper) => stepper.pause());
  const [link, tag, iframe] = [
    copyField(t("Link to this frame"), 2, t),
    copyField(t("Tag for your post"), 4, t),
    copyField(t("Iframe, where scripts are not allowed"), 2, t),
  ];
  const form = choicesForm(host, player);
  const [waiting, needs] = [h("p", { class: "help", role: "status" }), h("span")];
  const still = h("p", { class: "help", role: "status" });
  const fill = () => {
    // During a seek there is no picture to make a poster of.
    const [{ seeking }, choices] = [player.transport, form.read()];
    setText(
      waiting,
      seeking
        ? t("The run is still being simulated. These work already; the poster and the pictures must wait for it.")
        : "",
    );
    setText(
      still,
      choices.controls === "none" && choices.opening === "frame"
        ? t("Paused, and with no controls, it will be a still picture.")
        : "",
    );
    // A poster is in the chosen language, which may have yet to arrive.
    if (choices.lang && !loadedLanguage(choices.lang))
      loadLanguage(choices.lang).then(({ tag }) => tag === choices.lang && dialog.open && fill());
    setText(needs, hostingNeeds(choices.folder, t));
    link.show(linkOf(host, player, { lang: choices.lang }));
    tag.show(tagOf(host, player, choices, choices.hasPoster && !seeking));
    iframe.show(iframeOf(host, player, choices));
  };
  const [follower, closing]: [Listener, AbortController] = [{ sync: fill }, new AbortController()];
  player.listeners.add(follower);
  form.element.addEventListener("change", fill);
  const onclose = () => {
    closing.abort();
    player.listeners.delete(follower);
    dialog.remove();
  };
  const dialog = h(
    "dialog",
    { "aria-label": t("Share"), onclose },
    h(
      "div",
      { class: "buttons copy" },
      h("h2", {}, t("Share")),
      button(t("Close"), () => dialog.close()),
    ),
    waiting,
    link.element,
    tag.element,
    form.element,
    still,
    h(
      "p",
      { class: "help" },
      needs,
      " ",
      h("a", { href: fileHref("embed-files.zip"), download: "looplab.zip" }, t("Download the files")),
      h("br"),
      t("If your site has a Content Security Policy, its script-src must allow 'wasm-unsafe-eval'."),
    ),
    iframe.element,
    saveButtons(player, () => lookOf(player, form.read()), closing.signal),
  );
  fill();
  document.body.append(dialog);
  dialog.showModal();
  const { area } = focus === "tag" ? tag : link;
  area.focus();
  area.setSelectionRange(0, area.value.length, "backward");
  area.scrollTop = 0;
}
