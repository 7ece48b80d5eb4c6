// The Share dialog.
import { isRefusal } from "../core/wasm";
import { button, h, setText } from "../dom";
import type { Listener, Player } from "../element/player";
import { csvOf, iframeOf, linkOf, pngOf, svgOf, tagOf } from "./exports";
import { copyField, download } from "./save";

/** Pauses the figure, so that everything offered shows the same frame. */
export function openShare(player: Player, focus: "link" | "tag"): void {
  const { t } = player.language;
  player.change((stepper) => stepper.pause());
  const [link, tag, iframe] = [
    copyField(t("Link to this frame"), 2, t),
    copyField(t("Tag for your post"), 4, t),
    copyField(t("Iframe, where scripts are not allowed"), 2, t),
  ];
  const presets = [
    ["play step scrub playback", t("Playback")],
    ["hitch cost play step scrub playback code", t("Playback, hitch, cost and code")],
    ["cost play", t("One slider")],
    ["none", t("None")],
  ];
  const controls = h(
    "select",
    { onchange: () => fill() },
    ...presets.map(([value, label]) => h("option", { value }, label)),
  );
  const poster = h("input", { type: "checkbox", checked: true, onchange: () => fill() });
  const problem = h("p", { class: "problem", role: "alert" });
  const waiting = h("p", { class: "help", role: "status" });
  const fill = () => {
    // During a seek there is no picture to make a poster of.
    const { seeking } = player.transport;
    setText(
      waiting,
      seeking
        ? t("The run is still being simulated. These work already; the poster and the pictures must wait for it.")
        : "",
    );
    link.area.value = linkOf(player);
    tag.area.value = tagOf(player, controls.value, poster.checked && !seeking);
    iframe.area.value = iframeOf(player, controls.value);
  };
  const save = (label: string, name: string, type: string, make: (player: Player) => string | Promise<Blob | null>) =>
    button(label, async () => {
      try {
        const content = await make(player);
        if (content) download(name, new Blob([content], { type }));
        setText(problem, content ? "" : t("This figure has no picture to save."));
      } catch (error) {
        if (!isRefusal(error)) throw error;
        setText(problem, error.message);
        problem.scrollIntoView({ block: "nearest" });
      }
    });

  const whenArrived: Listener = { sync: fill };
  if (player.transport.seeking) player.listeners.add(whenArrived);
  const onclose = () => {
    player.listeners.delete(whenArrived);
    dialog.remove();
  };

  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const dialog = h(
    "dialog",
    { "aria-label": t("Share"), onclose },
    h(
      "div",
      { class: "buttons copy" },
      h("h2", {}, t("Share")),
      button(t("Close"), () => dialog.close()),
    ),
    isLocal &&
      h(
        "p",
        { class: "help" },
        t(
          "These addresses work only on this computer. To publish, put the dist folder on any static host and share from there.",
        ),
      ),
    waiting,
    link.element,
    tag.element,
    h(
      "p",
      { class: "buttons" },
      h("label", {}, `${t("Controls")} `, controls),
      h("label", {}, poster, ` ${t("Include a poster")}`),
    ),
    h(
      "p",
      { class: "help" },
      t(
        "The tag plays from the start with the settings as they are now. The link and the iframe also keep changes made along the way.",
      ),
    ),
    iframe.element,
    h(
      "p",
      { class: "buttons" },
      save(t("Save SVG"), "looplab.svg", "image/svg+xml", svgOf),
      save(t("Save PNG"), "looplab.png", "image/png", pngOf),
      save(t("Save frames as CSV"), "looplab.csv", "text/csv", csvOf),
    ),
    problem,
  );
  fill();
  document.body.append(dialog);
  dialog.showModal();
  const { area } = focus === "tag" ? tag : link;
  area.focus();
  area.setSelectionRange(0, area.value.length, "backward");
  area.scrollTop = 0;
}
