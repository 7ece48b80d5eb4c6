// Marks from the page itself, for games that are made of elements.

import { before, replaceProperty } from "../patch";
import { addMark, BOX_KINDS, numbersIn, signedNumbers, styleOf, unseen, wanted } from "./marks";
import { colourOf } from "./paint";
import { currentStack } from "./stack";
import { isShown } from "./stage";
import { stateOf } from "./state";

const MOST_ELEMENTS = 4000;

const lastMovedBy = new WeakMap<Element, string>();
let [hasChanged, isMarking] = [true, false];

function noteMover(element: Element): void {
  if (wanted.stacks && !isMarking) lastMovedBy.set(element, currentStack());
}

function noteChange(): void {
  hasChanged = true;
}

/** A scroll changes no attribute, and its event comes on the real clock. */
function watchScrolling(): void {
  before(Element.prototype, "scroll scrollBy scrollTo scrollIntoView", noteChange);
  before(window, "scroll scrollBy scrollTo", noteChange);
  for (const name of ["scrollLeft", "scrollTop"])
    replaceProperty<Element>(Element.prototype, name, ({ set }) => ({
      set(value) {
        noteChange();
        set.call(this, value);
      },
    }));
}

export function watchElements(): void {
  const everything = { attributes: true, characterData: true, childList: true, subtree: true };
  new MutationObserver(noteChange).observe(document, everything);
  watchScrolling();
  before(Element.prototype, "setAttribute", noteMover);
  for (const owner of [HTMLElement.prototype, SVGElement.prototype])
    replaceProperty<Element>(owner, "style", ({ get }) => ({
      get() {
        noteMover(this);
        return get.call(this);
      },
    }));
}

const nameOf = ({ localName, id, classList }: Element): string =>
  localName + (id ? `#${id}` : classList[0] ? `.${classList[0]}` : "");

const picturesOf = stateOf<Element, Map<string, number>>(() => new Map());

const sumOfNumbers = (text: string): number => signedNumbers(text).reduce((sum, number) => sum + number, 0);

/** Its angle, opacity, brightness and picture, as far as the game has set them. */
function lookOf(element: Element): number[] {
  const style = element.hasAttribute("style") ? (element as HTMLElement).style : undefined;
  const value = (name: string) => style?.getPropertyValue(name) || element.getAttribute(name) || "";
  const { alpha, brightness } = colourOf(value("background-color") || value("color") || value("fill"));
  // Images are numbered in the order in which they came.
  const [pictures, image] = [picturesOf(element), ["src", "class", "background-image"].map(value).join()];
  if (!pictures.has(image)) pictures.set(image, pictures.size);
  const shift = sumOfNumbers(["background-position-x", "background-position-y", "stroke-dashoffset"].map(value).join());
  const angle = /rotateZ?\(([^)]*)/.exec(value("transform"))?.[1] ?? value("rotate");
  const opacity = sumOfNumbers(value("opacity") || "1") * alpha;
  return [Number.parseFloat(angle) || 0, opacity * 100, brightness * 100, (pictures.get(image) ?? 0) + shift];
}

function markElement(element: Element, animated: Element[]): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  if (width === 0 && height === 0) return;
  if (element.localName === "iframe" && isShown(element) && width * height > (innerWidth * innerHeight) / 8)
    unseen.add("frame");
  const texts = [...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : []));
  const text = texts.join("").trim().slice(0, 100);
  const name = nameOf(element);
  addMark(document, {
    style: styleOf(name, name, BOX_KINDS),
    values: [x + width / 2, y + height / 2, width, height, ...lookOf(element), ...numbersIn(text)],
    pixel: 1,
    content: text,
    stack: lastMovedBy.get(element) ?? "",
    isAnimated: animated.some((each) => each.contains(element)),
    box: () => ({ x, y, width, height }),
  });
}

const GEOMETRY = /^(transform|translate|rotate|scale|left|top|right|bottom|margin|width|height|offset[A-Z])/;
/** A shorter transition only follows where the game puts the element. */
const LONG_TRANSITION_MS = 250;

const isBrowsersMotion = stateOf((animation: Animation) => {
  const effect = animation.effect as KeyframeEffect | null;
  const moves = effect?.getKeyframes().some((frame) => Object.keys(frame).some((name) => GEOMETRY.test(name)));
  const isShort = Number(effect?.getComputedTiming().endTime) < LONG_TRANSITION_MS;
  return moves === true && !(animation instanceof CSSTransition && isShort);
});

/** Marks every element, if any may have moved. */
export function markElements(animations: Animation[]): void {
  if (!hasChanged && animations.length === 0) return;
  hasChanged = false;
  const animated = animations.filter(isBrowsersMotion).flatMap(({ effect }) => (effect as KeyframeEffect).target ?? []);
  const elements = [...document.querySelectorAll("body, body *")];
  if (elements.length > MOST_ELEMENTS) unseen.add("crowd");
  isMarking = true;
  for (const element of elements.slice(0, MOST_ELEMENTS)) markElement(element, animated);
  isMarking = false;
}
