import { setText } from "../../core/dom";
import type { LoopLabElement } from "../../element/interface";
import type { Player } from "../../element/player";
import { isLink } from "../addresses";
import { Atlas } from "../parts/atlas/atlas";
import { openShare } from "../parts/share/dialog";
import { codeOf, linkOf, linkQueries, openLink } from "../parts/share/link";
import { LiveEditor, type Subject } from "../parts/your-loop/live-editor";
import { Preview } from "../parts/your-loop/preview";
import { byId } from "../shell/find";
import { carryAcrossLanguages } from "../shell/language";
import { startPage } from "../shell/start";

const language = await startPage();
const { t } = language;
const element = byId<LoopLabElement>("your-figure");
const preview = new Preview(element, byId("shown"), t);
const { figure } = preview;
const elements = { editor: byId("editor"), card: byId("card"), banner: byId("banner"), exercises: byId("exercises") };
const menu = (id: string) => byId<HTMLSelectElement>(id);
const editor = new LiveEditor(
  { ...elements, starters: menu("starters"), earlier: menu("earlier-drafts") },
  preview,
  language,
);
const atlas = new Atlas(byId("atlas"), byId<LoopLabElement>("atlas-figure"), t);
editor.listeners.add((code) => atlas.setCode(code));
// An exercise may have a check of its own, which whoever gets the link must see too.
linkQueries.set(figure, () => (editor.subject.id ? [["exercise", editor.subject.id]] : []));
carryAcrossLanguages<[Subject, string]>({
  pack: () => [editor.subject, editor.code],
  unpack: (carried) => editor.open(...carried),
});

/** Returns whether the address held a run with code. */
function openAddress(): boolean {
  if (!isLink(location.hash)) return false;
  const refusal = openLink(figure, location.hash);
  setText(byId("link-problem"), refusal);
  const code = !refusal && figure.player && codeOf(figure.player);
  if (code) editor.open({ is: "link", id: new URLSearchParams(location.search).get("exercise") ?? undefined }, code);
  return Boolean(code);
}

/** Once the link's code has made way, a reload must bring the draft. */
function dropSpentLink(): void {
  if (editor.subject.is !== "link" && isLink(location.hash)) history.replaceState(null, "", location.pathname);
}

await figure.started;
if (!openAddress()) {
  editor.open({ is: "own" });
  preview.begin();
}
editor.listeners.add(dropSpentLink);
addEventListener("hashchange", openAddress);
const withRun = (use: (player: Player) => void) => () => {
  // What was typed a moment ago belongs in the link too.
  figure.change((stepper) => stepper.set_code(editor.code || " "));
  if (figure.player) use(figure.player);
};
byId("share").addEventListener(
  "click",
  withRun(() => openShare(figure, "link")),
);
byId("to-sandbox").addEventListener(
  "click",
  withRun((player) => location.assign(linkOf(figure, player, { page: "sandbox/" }))),
);
