// Handing text and files to the visitor.

import { h } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { copier } from "../../../element/listings/copy";

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A heading with a Copy button. */
function copyHeading(label: string, t: Say, text: () => string, select: () => void): HTMLElement {
  const { outcome, button } = copier(label, t, text, select);
  return h("div", { class: "buttons copy" }, h("strong", {}, label), outcome, button);
}

export interface CopyField {
  element: HTMLElement;
  area: HTMLTextAreaElement;
  /** A new text has not been copied, whatever the last one was. */
  show(text: string): void;
}

/** A read-only text with a Copy button. */
export function copyField(label: string, rows: number, t: Say): CopyField {
  const area = h("textarea", { rows, readonly: true, "aria-label": label, spellcheck: "false" });
  const heading = copyHeading(
    label,
    t,
    () => area.value,
    () => area.select(),
  );
  const show = (text: string) => {
    if (text === area.value) return;
    area.value = text;
    heading.querySelector("[role=status]")?.replaceChildren();
  };
  return { element: h("div", {}, heading, area), area, show };
}

/** A Copy button for the listing that follows it. */
export function listingCopier(label: string, t: Say): HTMLElement {
  const listing = () => heading.parentElement?.nextElementSibling;
  const select = () => getSelection()?.selectAllChildren(listing() ?? heading);
  const heading = copyHeading(label, t, () => listing()?.textContent ?? "", select);
  return heading;
}
