// "Which loop should I use?": its listings load as the reader comes near, in place of the still copy.

import { button, h } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { Picker } from "./picker";

export function enlivenAdvice(section: HTMLElement, place: HTMLElement, t: Say): void {
  let loading: Promise<Picker | undefined> | undefined;
  const picker = (): Promise<Picker | undefined> => (loading ??= load());
  const again = button(t("Try again"), picker);
  const problem = h("p", { class: "problem", role: "alert" }, t("The other listings did not load."), " ", again);
  const load = async () => {
    problem.remove();
    const loaded = await import("./picker").catch(() => undefined);
    if (!loaded) {
      loading = undefined;
      place.prepend(problem);
      return undefined;
    }
    const made = new loaded.Picker(t);
    made.follow();
    place.replaceChildren(made.element);
    return made;
  };
  const onNear: IntersectionObserverCallback = (entries) => entries.some((each) => each.isIntersecting) && picker();
  new IntersectionObserver(onNear, { rootMargin: "100%" }).observe(section);
  for (const link of section.querySelectorAll<HTMLElement>("[data-loop]"))
    link.addEventListener("click", async () => (await picker())?.pick(link.dataset.loop ?? ""));
}
