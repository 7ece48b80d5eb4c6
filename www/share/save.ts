// Handing text and files to the visitor.
import type { Say } from "../core/words";
import { button, h, setText } from "../dom";

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A read-only text with a Copy button. */
export function copyField(label: string, rows: number, t: Say): { element: HTMLElement; area: HTMLTextAreaElement } {
  const area = h("textarea", { rows, readonly: true, "aria-label": label, spellcheck: "false" });
  const outcome = h("span", { class: "help", role: "status" });
  const copy = async () => {
    area.select();
    // There is no clipboard outside a secure context, and the visitor may refuse it.
    const copied = await navigator.clipboard?.writeText(area.value).then(
      () => true,
      () => false,
    );
    setText(outcome, copied ? t("Copied") : t("Selected: press Ctrl+C"));
  };
  const heading = h(
    "div",
    { class: "buttons copy" },
    h("strong", {}, label),
    outcome,
    button(t("Copy"), copy, { "aria-label": t("Copy: {0}", label) }),
  );
  return { element: h("div", {}, heading, area), area };
}
