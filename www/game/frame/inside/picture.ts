// A picture of the game as it looks now. A page cannot photograph itself, so a copy of it is drawn as an SVG image.
import type { Box } from "../../protocol";
import { fontRules } from "./requests";
import { BLOB_URL } from "./server";

const JPEG_QUALITY = 0.8;
const LARGEST_PX = 2048;
const LEFT_OUT = /^(head|script|noscript|style|link|template|source)$/;
/** These only keep their room. */
const BLANK = /^(audio|iframe|embed|object)$/;
const STILL = "*,::before,::after{animation:none!important;transition:none!important}";
const XML_NAME = /^[a-z_][\w.-]*$/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML forbids them.
const NOT_XML = /[\0-\x08\v\f\x0e-\x1f]/g;

// The probe records these, or holds the game's time for them, so they are taken before it runs.
const { getContext, toDataURL } = HTMLCanvasElement.prototype;
const { drawImage, fillRect } = CanvasRenderingContext2D.prototype;
const { decode } = HTMLImageElement.prototype;
const { setAttribute, getAttribute } = Element.prototype;
const { getAnimations } = Document.prototype;
const realFetch = fetch.bind(window);
const { blob: readBlob } = Response.prototype;
const { readAsDataURL } = FileReader.prototype;

/** An SVG image may load nothing, so each file goes inside it. */
const inlined = new Map<string, string>();

async function inline(url: string): Promise<void> {
  if (inlined.has(url)) return;
  const reader = new FileReader();
  const blob = await realFetch(url).then(
    (response) => readBlob.call(response),
    () => new Blob(),
  );
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    readAsDataURL.call(reader, blob);
  });
  inlined.set(url, String(reader.result));
}

function painted(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(Reflect.apply(getContext, canvas, ["2d", { willReadFrequently: true }]) as CanvasRenderingContext2D);
  return canvas;
}

function rulesOf(sheet: CSSStyleSheet | null): string {
  try {
    if (!sheet || sheet.disabled) return "";
    const rules = [...sheet.cssRules].map((rule) =>
      rule instanceof CSSImportRule ? rulesOf(rule.styleSheet) : rule.cssText,
    );
    return sheet.media.length > 0 ? `@media ${sheet.media.mediaText}{${rules.join("")}}` : rules.join("");
  } catch {
    // It did not load.
    return "";
  }
}

const declarations = (style: CSSStyleDeclaration, names: Iterable<string>, suffix = "") =>
  [...names].map((name) => `${name}:${style.getPropertyValue(name)}${suffix};`).join("");

/** What makes an empty element as large as one that had content of its own. */
const boxOf = (style: CSSStyleDeclaration) =>
  `display:${style.display.replace(/^inline$/, "inline-block")}!important;${declarations(style, ["width", "height"], "!important")}`;

const addStyle = (element: Element, css: string) =>
  setAttribute.call(element, "style", `${getAttribute.call(element, "style") ?? ""};${css}`);

class Copier {
  /** An element in it loads nothing and runs nothing. */
  readonly #inert = document.implementation.createHTMLDocument();
  readonly #marks = new Map<Element, number>();
  /** The rules that hold each animation where it stands. */
  readonly #held: string[] = [];

  constructor(private readonly scale: number) {
    for (const { effect } of getAnimations.call(document)) {
      if (!(effect instanceof KeyframeEffect) || !effect.target) continue;
      const { target, pseudoElement } = effect;
      const names = effect
        .getKeyframes()
        .flatMap(Object.keys)
        .filter((name) => !/^(offset|computedOffset|easing|composite)$/.test(name))
        .map((name) => name.replace(/[A-Z]/g, "-$&").toLowerCase());
      if (!this.#marks.has(target)) this.#marks.set(target, this.#marks.size);
      const held = declarations(getComputedStyle(target, pseudoElement), new Set(names), "!important");
      this.#held.push(`[data-held="${this.#marks.get(target)}"]${pseudoElement ?? ""}{${held}}`);
    }
  }

  page(): Element {
    const root = this.#element(document.documentElement);
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets].map(rulesOf);
    const style = this.#inert.createElement("style");
    style.textContent = [...fontRules, ...sheets, STILL, ...this.#held].join("\n");
    root.append(style);
    return root;
  }

  #copy(node: Node): Node[] {
    if (node instanceof Text) return [this.#inert.createTextNode(node.data)];
    if (!(node instanceof Element) || LEFT_OUT.test(node.localName) || !XML_NAME.test(node.localName)) return [];
    if (BLANK.test(node.localName)) return [this.#blank(node)];
    if (node instanceof HTMLSlotElement)
      return node.assignedNodes({ flatten: true }).flatMap((each) => this.#copy(each));
    return [
      node instanceof HTMLCanvasElement || node instanceof HTMLVideoElement ? this.#still(node) : this.#element(node),
    ];
  }

  #element(element: Element): Element {
    const copy = this.#inert.createElementNS(element.namespaceURI, element.localName);
    const set = (name: string, value: string) => setAttribute.call(copy, name, value);
    for (const { localName, value } of element.attributes)
      if (XML_NAME.test(localName) && localName !== "xmlns") set(localName, value);
    // The page's rules do not reach into a shadow tree.
    const isInShadow = element.getRootNode() !== document || element.shadowRoot;
    if (isInShadow) set("style", declarations(getComputedStyle(element), getComputedStyle(element)));
    // With no doctype the body fills the window, which it does not in an SVG.
    if (element === document.body && document.compatMode === "BackCompat")
      addStyle(copy, declarations(getComputedStyle(element), ["height"]));
    if (element instanceof HTMLInputElement) set("value", element.value);
    if (this.#marks.has(element)) set("data-held", String(this.#marks.get(element)));
    copy.append(...[...(element.shadowRoot ?? element).childNodes].flatMap((child) => this.#copy(child)));
    return copy;
  }

  #blank(element: Element): Element {
    const [copy, style] = [this.#inert.createElement("span"), getComputedStyle(element)];
    addStyle(copy, declarations(style, style) + boxOf(style));
    return copy;
  }

  /** An SVG image shows nothing in a canvas or a video, so what is in it becomes its background. */
  #still(source: HTMLCanvasElement | HTMLVideoElement): Element {
    const copy = this.#element(source);
    copy.replaceChildren();
    const style = getComputedStyle(source);
    addStyle(copy, boxOf(style));
    const shown = source.getBoundingClientRect();
    const [width = 0, height = 0] = [shown.width, shown.height].map((size) =>
      Math.min(Math.ceil(size * this.scale), LARGEST_PX),
    );
    const hasPixels = source instanceof HTMLVideoElement || source.width * source.height > 0;
    if (width * height === 0 || !hasPixels) return copy;
    const small = painted(width, height, (pen) => {
      const fit = style.objectFit === "cover" ? Math.max : style.objectFit === "contain" ? Math.min : undefined;
      const zoom = source instanceof HTMLCanvasElement && fit?.(width / source.width, height / source.height);
      const [across, down] = zoom ? [source.width * zoom, source.height * zoom] : [width, height];
      Reflect.apply(drawImage, pen, [source, (width - across) / 2, (height - down) / 2, across, down]);
    });
    const layer = {
      image: `url(${toDataURL.call(small)})`,
      size: "100% 100%",
      position: "0 0",
      origin: "content-box",
      repeat: "no-repeat",
    };
    const layers = Object.entries(layer).map(
      ([part, value]) => `background-${part}:${value},${style.getPropertyValue(`background-${part}`)}!important`,
    );
    addStyle(copy, layers.join(";"));
    return copy;
  }
}

/** The window takes its background from the body if the root has none, and an SVG does not. */
function windowBackground(): string {
  const styles = [document.documentElement, document.body ?? document.documentElement].map((each) =>
    getComputedStyle(each),
  );
  const style = styles.find((each) => each.backgroundImage !== "none" || each.backgroundColor !== "rgba(0, 0, 0, 0)");
  const parts = ["color", "image", "size", "position", "repeat"].map((part) => `background-${part}`);
  return style ? declarations(style, parts) : "";
}

export async function picture(area: Box, width: number): Promise<string> {
  const scale = width / area.width;
  const backdrop = document.implementation.createHTMLDocument().createElement("div");
  setAttribute.call(backdrop, "style", `position:fixed;inset:0;z-index:-2147483647;${windowBackground()}`);
  const page = new Copier(scale).page();
  // An SVG does not scroll, and leaves no room for a scroll bar.
  const barPx = Math.max(innerWidth - (visualViewport?.width ?? innerWidth), 0);
  if (barPx >= 1) addStyle(page, `width:${innerWidth - barPx}px`);
  if (scrollX || scrollY) addStyle(page, `position:relative;left:${-scrollX}px;top:${-scrollY}px`);
  const xml = [backdrop, page].map((each) => new XMLSerializer().serializeToString(each)).join("");
  await Promise.all([...new Set(xml.match(BLOB_URL))].map(inline));
  const whole = xml.replace(BLOB_URL, (url) => inlined.get(url) ?? url).replace(NOT_XML, "");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${innerWidth}" height="${innerHeight}"><foreignObject width="100%" height="100%">${whole}</foreignObject></svg>`;
  const image = document.createElement("img");
  // As a blob, it would taint the canvas.
  setAttribute.call(image, "src", `data:image/svg+xml;charset=utf-8,${svg.replace(/[%#\n]/g, encodeURIComponent)}`);
  await decode.call(image);
  // Firefox would lay the page out again at any other size that it was asked to draw.
  const shot = painted(innerWidth, innerHeight, (pen) => Reflect.apply(drawImage, pen, [image, 0, 0]));
  const height = Math.max(1, Math.round(area.height * scale));
  const cut = painted(width, height, (pen) => {
    Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
    fillRect.call(pen, 0, 0, width, height);
    Reflect.apply(drawImage, pen, [shot, area.x, area.y, area.width, area.height, 0, 0, width, height]);
  });
  return toDataURL.call(cut, "image/jpeg", JPEG_QUALITY);
}
