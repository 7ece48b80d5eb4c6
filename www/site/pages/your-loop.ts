import { setText } from "../../core/dom";
import type { LoopLabElement } from "../../element/interface";
import type { Player } from "../../element/player";
import { isLink } from "../addresses";
import { Atlas } from "../parts/atlas/atlas";
import { openShare } from "../parts/share/dialog";
import { codeOf, linkOf, openLink } from "../parts/share/link";
import { Stage } from "../parts/your-loop/stage";
import { type Subject, Workshop } from "../parts/your-loop/workshop";
import { byId } from "../shell/find";
import { carryAcrossLanguages } from "../shell/language";
import { startPage } from "../shell/start";

const { t } = await startPage();
const element = byId<LoopLabElement>("your-figure");
const stage = new Stage(element, byId("shown"), t);
const { figure } = stage;
const places = { editor: byId("editor"), card: byId("card"), banner: byId("banner"), exercises: byId("exercises") };
const menu = (id: string) => byId<HTMLSelectElement>(id);
const workshop = new Workshop({ ...places, starters: menu("starters"), shelf: menu("shelf") }, stage, t);
const atlas = new Atlas(byId("atlas"), byId<LoopLabElement>("atlas-figure"), t);
workshop.listeners.add((code) => atlas.setCode(code));
carryAcrossLanguages<[Subject, string]>({
  pack: () => [workshop.subject, workshop.code],
  unpack: (carried) => workshop.open(...carried),
});

/** Returns whether the address held a run with code. */
function openAddress(): boolean {
  if (!isLink(location.hash)) return false;
  const refusal = openLink(figure, location.hash);
  setText(byId("link-problem"), refusal);
  const code = !refusal && figure.player && codeOf(figure.player);
  if (code) workshop.open({ is: "link" }, code);
  return Boolean(code);
}

/** Once the link's code has made way, a reload must bring the draft. */
function dropSpentLink(): void {
  if (workshop.subject.is !== "link" && isLink(location.hash)) history.replaceState(null, "", location.pathname);
}

await figure.started;
if (!openAddress()) {
  workshop.open({ is: "own" });
  stage.begin();
}
workshop.listeners.add(dropSpentLink);
addEventListener("hashchange", openAddress);
const withRun = (use: (player: Player) => void) => () => {
  // What was typed a moment ago belongs in the link too.
  figure.change((stepper) => stepper.set_code(workshop.code || " "));
  if (figure.player) use(figure.player);
};
byId("share").addEventListener(
  "click",
  withRun(() => openShare(figure, "link")),
);
byId("to-sandbox").addEventListener(
  "click",
  withRun((player) => location.assign(linkOf(figure, player, "sandbox/"))),
);
