// The dialog's choices, kept for the next figure and the next visit.
import { recall, store } from "../../../core/stored";

/** Gives a menu or a tick box its last value, if it still offers that, and keeps each new one. */
export function remembering(name: string, input: HTMLSelectElement | HTMLInputElement): void {
  const key = `looplab.share.${name}`;
  const kept = recall(key);
  if (input instanceof HTMLInputElement) input.checked = kept === "true";
  else if ([...input.options].some(({ value }) => value === kept)) input.value = kept ?? "";
  input.addEventListener("change", () =>
    store(key, input instanceof HTMLInputElement ? String(input.checked) : input.value),
  );
}
