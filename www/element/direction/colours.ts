// The post's styles expect the post's colours around what they style, and not the figure's.

/** Near black on a light colour, and white on a dark one. */
const against = (colour: string): string => `oklch(from ${colour} clamp(0.23, (0.6 - l) * 1000, 1) 0 0 / 1)`;

/** The first solid background behind `part`, of those within the figure. */
function backgroundOf(part: Element | null, figure: Element): string | undefined {
  if (!part || part === figure) return undefined;
  const { backgroundColor } = getComputedStyle(part);
  // One that is at all transparent has its alpha after a comma or a slash.
  return /^rgba|\//.test(backgroundColor) ? backgroundOf(part.parentElement, figure) : backgroundColor;
}

/** Gives a `seat` the post's text colour and a ground for it, or text that shows on the background that `code` has. */
export function takePostColours(seat: HTMLElement, figure: Element, code: Element | null = null): void {
  const [{ color, colorScheme }, own] = [getComputedStyle(figure), backgroundOf(code, figure)];
  const colours = own ? { color: against(own), backgroundColor: "" } : { color, backgroundColor: against(color) };
  Object.assign(seat.style, colours, { colorScheme });
}
