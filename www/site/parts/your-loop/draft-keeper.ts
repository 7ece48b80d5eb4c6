// The drafts as the page shows them: the menu of earlier ones, and a word whenever one is moved or cannot be stored.
import { button, h, setOptions, setText } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { Drafts } from "./drafts";

export class DraftKeeper {
  /** Goes above the editor. It is hidden while there is nothing to say. */
  readonly element: HTMLElement;
  readonly #drafts: Drafts;
  readonly #news = h("p", { role: "status" });
  readonly #warning = h("p", { class: "problem", role: "alert" });
  /** As the menu has them. Another tab may have added more since. */
  #listed: string[] = [];

  constructor(
    private readonly menu: HTMLSelectElement,
    private readonly t: Say,
    { isWorthKeeping, onPick }: { isWorthKeeping(code: string): boolean; onPick(code: string): void },
  ) {
    this.#drafts = new Drafts(isWorthKeeping);
    this.element = h("div", { class: "draft-news" }, this.#news, this.#warning);
    menu.setAttribute("aria-label", t("Earlier drafts"));
    menu.addEventListener("change", () => {
      const code = this.#listed[Number(menu.value)] ?? "";
      onPick(code);
      this.#news.append(
        " ",
        button(t("Remove the opened draft from the list"), () => this.#remove(code)),
      );
    });
    addEventListener("storage", () => this.#show());
    addEventListener("beforeunload", (event) => this.#drafts.hasUnsaved && event.preventDefault());
  }

  open(slot: string): string | undefined {
    this.#show("");
    return this.#drafts.open(slot);
  }

  /** After an edit. */
  keep(slot: string, code: string): void {
    const hasDisplaced = this.#drafts.keep(slot, code);
    if (hasDisplaced) this.#show(this.t("Another tab had changed this draft. Its text is kept, under Earlier drafts."));
    else this.#warn();
  }

  /** For text that does not go on from the slot's. */
  replace(slot: string, code: string): void {
    this.#show(this.#drafts.replace(slot, code) ? this.t("What you had before is kept, under Earlier drafts.") : "");
  }

  #remove(code: string): void {
    this.#drafts.removeEarlier(code);
    this.#show("");
    if (!this.menu.hidden) this.menu.focus();
  }

  #show(news?: string): void {
    if (news !== undefined) this.#news.textContent = news;
    this.#listed = this.#drafts.earlier();
    const options = this.#listed.map((code, place): [string, string] => [
      String(place),
      `${place + 1}. ${code.trim().slice(0, 28)}…`,
    ]);
    setOptions(this.menu, [["", this.t("Earlier drafts")], ...options], "");
    this.menu.hidden = options.length === 0;
    this.#warn();
  }

  #warn(): void {
    const warning = this.t(
      "This browser's storage is full or turned off, so your latest drafts will be lost when you leave. Copy them first.",
    );
    setText(this.#warning, this.#drafts.hasUnsaved ? warning : "");
  }
}
