// Runs in each page's head, before anything is drawn: sends an address on to the page that it means, and
// says so if the page's own script fails to come.

import { bestTag } from "../../core/languages";
import { fileHref, isLink, pageHref } from "../addresses";

const { lang, dataset } = document.documentElement;
const path = dataset.path ?? "";
/** The front page's anchors that are now pages of their own. */
const moved = new Map<string, string>(Object.entries(JSON.parse(dataset.moved ?? "{}")));

function wantedLanguage(): string {
  const asked = new URLSearchParams(location.search).get("lang");
  if (asked) return bestTag([asked]);
  // A reader who came by a link of the site's own has chosen a language already.
  const isNewcomer = !document.referrer.startsWith(new URL(fileHref(""), location.href).href);
  return lang === "en" && isNewcomer ? bestTag(navigator.languages) : lang;
}

function follow(): void {
  const { hash } = location;
  const elsewhere = path === "" && isLink(hash) ? `sandbox/${hash}` : moved.get(hash.slice(1));
  const tag = wantedLanguage();
  if (elsewhere !== undefined || tag !== lang) location.replace(pageHref(elsewhere ?? path + hash, tag));
}

follow();
addEventListener("hashchange", follow);

// Only this script is sure to have come. One that was cut short is a syntax error.
const noteFailure = (event: Event) => {
  if (event.target instanceof HTMLScriptElement || (event instanceof ErrorEvent && event.error instanceof SyntaxError))
    dataset.failed = "";
};
addEventListener("error", noteFailure, { capture: true });
