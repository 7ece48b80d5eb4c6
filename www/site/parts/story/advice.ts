// "Which loop should I use?": its listings load as the reader comes near, in place of the still copy.

import { h } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { Picker } from "./picker";

async function loadPicker(place: HTMLElement, t: Say): Promise<Picker | undefined> {
  const loaded = await import("./picker").catch(() => undefined);
  if (!loaded) {
    place.prepend(h("p", { class: "problem", role: "alert" }, t("The other listings did not load. Reload the page.")));
    return undefined;
  }
  const picker = new loaded.Picker(t);
  picker.follow();
  place.replaceChildren(picker.element);
  return picker;
}

export function enlivenAdvice(section: HTMLElement, place: HTMLElement, t: Say): void {
  let loading: Promise<Picker | undefined> | undefined;
  const picker = (): Promise<Picker | undefined> => (loading ??= loadPicker(place, t));
  const onNear: IntersectionObserverCallback = (entries) => entries.some((each) => each.isIntersecting) && picker();
  new IntersectionObserver(onNear, { rootMargin: "100%" }).observe(section);
  for (const link of section.querySelectorAll<HTMLElement>("[data-loop]"))
    link.addEventListener("click", async () => (await picker())?.pick(link.dataset.loop ?? ""));
}
