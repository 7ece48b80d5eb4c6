// A Copy button, and a place that says what came of it.

import { button, h, setText } from "../../core/dom";
import type { Say } from "../../core/words";

export interface Copier {
  button: HTMLButtonElement;
  outcome: HTMLElement;
}

/** `select` marks the text on the page, for where it must be copied by hand. */
export function copier(label: string, t: Say, text: () => string, select: () => void): Copier {
  const outcome = h("span", { class: "help", role: "status" });
  const copy = async (): Promise<void> => {
    // There is no clipboard outside a secure context, and the visitor may refuse it.
    const copied = await navigator.clipboard?.writeText(text()).then(
      () => true,
      () => false,
    );
    if (!copied) select();
    setText(outcome, copied ? t("Copied") : t("Selected: press Ctrl+C"));
  };
  return { outcome, button: button(t("Copy"), copy, { "aria-label": t("Copy: {0}", label) }) };
}
