import { setText } from "../../core/dom";
import { loadLanguage } from "../../core/languages";
import { hasDone } from "../parts/course/progress";
import { byId } from "../shell/find";
import { followLanguageLinks } from "../shell/language";

const { t } = await loadLanguage(document.documentElement.lang);
const cards = [...document.querySelectorAll<HTMLElement>("[data-lesson]")];

function showProgress(): void {
  for (const card of cards) {
    const id = card.dataset.lesson ?? "";
    card.classList.toggle("achieved", hasDone("solved", id));
    card.classList.toggle("read", hasDone("solved", id) || hasDone("read", id));
  }
  const count = (selector: string) => cards.filter((card) => card.matches(selector)).length;
  const numbers = [count(".read"), cards.length, count(".achieved"), count("[data-challenge]")];
  setText(byId("progress"), t("You have opened {0} of {1} lessons, and solved {2} of {3} challenges.", ...numbers));
}

showProgress();
// Going back may restore the page as it was left.
addEventListener("pageshow", showProgress);
followLanguageLinks(t);
