// The page's language: the address decides, or else the browser.
import { bestTag, loadLanguage, TRANSLATIONS } from "../core/languages";
import type { Language } from "../core/words";
import { h } from "../dom";
import { byId } from "./find";

export async function translatePage(): Promise<Language> {
  const asked = new URLSearchParams(location.search).get("lang");
  const language = await loadLanguage(bestTag(asked ? [asked] : navigator.languages));
  document.documentElement.lang = language.tag;
  for (const element of document.querySelectorAll("[data-t]"))
    element.textContent = language.t(element.textContent ?? "");
  byId("translated").hidden = language.tag === "en";

  const all = [["en", "English"], ...Object.entries(TRANSLATIONS).map(([tag, { name }]) => [tag, name])];
  for (const [tag, name] of all.filter(([tag]) => tag !== language.tag)) {
    // The fragment is added at the last moment, so that the sandbox's run comes along.
    const link = h(
      "a",
      { href: `?lang=${tag}`, lang: tag, hreflang: tag, onclick: () => (link.hash = location.hash) },
      name,
    );
    byId("languages").append(link);
  }
  return language;
}
