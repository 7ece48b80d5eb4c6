// Building DOM without parsing HTML: text stays text, and Trusted Types has nothing to refuse.

type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

/** An element. A function under `onclick` and the like becomes a listener; `true` is an empty attribute. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function button(label: string, onclick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** Writes only a change, which spares layout and screen readers. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function setOptions(select: HTMLSelectElement, options: [value: string, label: string][], chosen: string): void {
  const same =
    select.length === options.length &&
    options.every(([value, label], i) => select.options[i]?.value === value && select.options[i]?.text === label);
  if (!same) select.replaceChildren(...options.map(([value, label]) => h("option", { value }, label)));
  select.value = chosen;
}

/** A number to at most `places` decimals. */
export const rounded = (value: number, places = 0): string => String(Number(value.toFixed(places)));

/** A whole number with commas. The first use of `toLocaleString` holds the page for tens of milliseconds. */
export const grouped = (count: number): string => rounded(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** A number in prose: three significant digits, and never fewer than its whole part. */
export function inProse(value: unknown): string {
  if (typeof value !== "number") return String(value);
  return (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString("en", {
    maximumFractionDigits: 6,
  });
}
