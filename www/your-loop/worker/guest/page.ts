// A blank page. Engines try out a canvas, an image and the navigator as they load, and these let them get as far as their loop.
// Nothing is laid out or drawn, and the visitor's own elements are not here, so there is no way to look one up.
import { PageAbortController, PageEvent, PageEventTarget } from "./event-target";

const [WIDTH, HEIGHT] = [1280, 720];
const nothing = () => {};

class PageElement extends PageEventTarget {
  readonly nodeType = 1;
  readonly style = { setProperty: nothing, removeProperty: nothing };
  readonly dataset = {};
  parentNode: PageEventTarget | null = null;
  width = 0;
  height = 0;

  constructor(readonly tagName: string) {
    super();
  }

  appendChild(child: PageElement): PageElement {
    child.parentNode = this;
    return child;
  }

  removeChild(child: PageElement): PageElement {
    child.remove();
    return child;
  }

  remove(): void {
    this.parentNode = null;
  }

  contains(other: PageEventTarget | null): boolean {
    return other === this || (other instanceof PageElement && this.contains(other.parentNode));
  }

  setAttribute(): void {}

  focus(): void {}

  getBoundingClientRect(): object {
    const { width, height } = this;
    return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
  }
}

const INERT_2D =
  `save restore reset scale rotate translate transform setTransform resetTransform clearRect fillRect strokeRect
  beginPath closePath moveTo lineTo rect roundRect arc arcTo ellipse bezierCurveTo quadraticCurveTo fill stroke clip
  fillText strokeText drawImage putImageData setLineDash createPattern`.split(/\s+/);

class PageContext2d {
  constructor(readonly canvas: PageCanvas) {}

  createImageData(width = 1, height = 1): object {
    return { width, height, data: new Uint8ClampedArray(width * height * 4) };
  }

  getImageData(_x: number, _y: number, width: number, height: number): object {
    return this.createImageData(width, height);
  }

  measureText(): object {
    return { width: 0, actualBoundingBoxAscent: 0, actualBoundingBoxDescent: 0 };
  }

  createLinearGradient(): object {
    return { addColorStop: nothing };
  }

  createRadialGradient(): object {
    return this.createLinearGradient();
  }
}
for (const name of INERT_2D) Reflect.set(PageContext2d.prototype, name, nothing);

class PageCanvas extends PageElement {
  override width = 300;
  override height = 150;
  readonly #context = new PageContext2d(this);

  /** There is no WebGL. */
  getContext(kind: string): PageContext2d | null {
    return kind === "2d" ? this.#context : null;
  }
}

class PageImage extends PageElement {
  #source = "";

  constructor() {
    super("IMG");
  }

  get src(): string {
    return this.#source;
  }

  /** Only a data URL needs no network. */
  set src(source: string) {
    this.#source = source;
    const isThere = source.startsWith("data:");
    if (isThere) [this.width, this.height] = [1, 1];
    setTimeout(() => this.dispatchEvent(new PageEvent(isThere ? "load" : "error")));
  }
}

export class PageDocument extends PageEventTarget {
  readonly defaultView = globalThis;
  readonly documentElement: PageElement = Object.assign(new PageElement("HTML"), { parentNode: this });
  readonly head = this.documentElement.appendChild(new PageElement("HEAD"));
  readonly body = this.documentElement.appendChild(new PageElement("BODY"));
  readyState = "loading";
  hidden = false;
  isFocused = true;

  get visibilityState(): string {
    return this.hidden ? "hidden" : "visible";
  }

  hasFocus(): boolean {
    return this.isFocused;
  }

  createElement(name: string): PageElement {
    const tag = name.toUpperCase();
    return tag === "IMG" ? new PageImage() : new (tag === "CANVAS" ? PageCanvas : PageElement)(tag);
  }
}

export function pageGlobals(document: PageDocument): object {
  const events = ["Event", "CustomEvent", "KeyboardEvent", "MouseEvent", "PointerEvent", "FocusEvent"];
  return {
    ...Object.fromEntries(events.map((name) => [name, PageEvent])),
    EventTarget: PageEventTarget,
    AbortController: PageAbortController,
    HTMLElement: PageElement,
    HTMLCanvasElement: PageCanvas,
    HTMLImageElement: PageImage,
    CanvasRenderingContext2D: PageContext2d,
    Image: PageImage,
    Intl: {},
    document,
    navigator: { userAgent: "looplab", platform: "", language: "en", maxTouchPoints: 0 },
    screen: { width: WIDTH, height: HEIGHT },
    innerWidth: WIDTH,
    innerHeight: HEIGHT,
    devicePixelRatio: 1,
  };
}
