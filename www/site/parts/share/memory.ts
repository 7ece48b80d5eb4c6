// The dialog's choices, kept for the next figure and the next visit.

const KEY = "looplab.share";

/** With storage refused, choices last as long as the page. */
const onPage = new Map<string, string>();

function recalled(name: string): string | undefined {
  try {
    return onPage.get(name) ?? localStorage.getItem(`${KEY}.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Gives a menu or a tick box its last value, if it still offers that, and keeps each new one. */
export function remembering(name: string, input: HTMLSelectElement | HTMLInputElement): void {
  const kept = recalled(name);
  if (input instanceof HTMLInputElement) input.checked = kept === "true";
  else if ([...input.options].some(({ value }) => value === kept)) input.value = kept ?? "";
  input.addEventListener("change", () => {
    const value = input instanceof HTMLInputElement ? String(input.checked) : input.value;
    onPage.set(name, value);
    try {
      localStorage.setItem(`${KEY}.${name}`, value);
    } catch {
      // As above.
    }
  });
}
