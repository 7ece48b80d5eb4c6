// A figure as a link, and a link opened in a figure.

import { Stepper } from "../../../core/wasm";
import type { Figure } from "../../../element/figure";
import { chosenLanguage } from "../../../element/listings/choice";
import { playbackText, readListing, readPlayback } from "../../../element/options";
import type { Host } from "../../../element/part";
import type { Player } from "../../../element/player";
import { pageHref } from "../../addresses";

/** The visitor's code, if a lane runs it. */
export const codeOf = (player: Player): string => player.read((stepper) => (stepper.runs_code() ? stepper.code() : ""));

/** The controls that a link brought. */
export const linkedControls = (player: Player): string[] =>
  player.read((stepper) => stepper.staged("controls"))?.split(",") ?? [];

/** Those of `names` that go with a run to another page. The controls of a lane that has gone stay behind. */
export const portableControls = (names: string[], { snapshot }: Player): string[] =>
  names.filter((name) => !["share", "embed"].includes(name) && !(Number(name.split(":")[1]) > snapshot.lanes.length));

/** Tells the core what only the page knows of a figure, so that its links and attributes have that too. */
export function stage({ playback, listing }: Host, player: Player): void {
  const language = player.snapshot.panels.includes("code") ? listing || chosenLanguage().replace(/^js$/, "") : "";
  player.read((stepper) => {
    stepper.stage("playback", playback === undefined ? "" : playbackText(playback));
    stepper.stage("listing", language);
  });
}

/** The part of a link after its `#`. `controls` are for a page that would not have them. */
export function fragmentOf(host: Host, player: Player, controls?: string[]): string {
  stage(host, player);
  const own = linkedControls(player);
  return player.read((stepper) => {
    stepper.stage("controls", (controls ?? own).join());
    const link = stepper.link();
    stepper.stage("controls", own.join());
    return link;
  });
}

/** What a figure's own page needs in a link's query, beside the run. */
export const linkQueries = new WeakMap<Host, () => [name: string, value: string][]>();

/** A run with the visitor's code opens where that code can be read. Even English is asked for by name. */
export function linkOf(host: Host, player: Player, to: { page?: string; lang?: string } = {}): string {
  const { dataset } = document.documentElement;
  const [page, lang] = [
    to.page ?? (codeOf(player) ? "your-loop/" : "sandbox/"),
    to.lang || document.documentElement.lang,
  ];
  const fragment = fragmentOf(
    host,
    player,
    page === dataset.path ? undefined : portableControls(host.controls, player),
  );
  const address = new URL(`${pageHref(page, lang)}#${fragment}`, location.href);
  if (lang === "en") address.searchParams.set("lang", lang);
  if (page === dataset.path) for (const pair of linkQueries.get(host)?.() ?? []) address.searchParams.set(...pair);
  return address.href;
}

/** Returns why the link was refused, or "" if it was not. */
export const openLink = (figure: Figure, link: string): string =>
  figure.open(() => {
    const stepper = Stepper.from_link(link);
    try {
      const [playback = "auto", listing = ""] = ["playback", "listing"].map((name) => stepper.staged(name));
      [figure.playback, figure.listing] = [readPlayback(playback, figure.t), readListing(listing, figure.t)];
      return stepper;
    } catch (error) {
      stepper.free();
      throw error;
    }
  });
