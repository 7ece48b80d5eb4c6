// Marks from the page itself, for games that are made of elements.

import { before, replaceProperty } from "../patch";
import { addMark, BOX_KINDS, numbersIn, styleOf, unseen, wanted } from "./marks";
import { currentStack } from "./stack";
import { isShown } from "./stage";
import { stateOf } from "./state";

const MOST_ELEMENTS = 4000;

const lastMovedBy = new WeakMap<Element, string>();
let hasChanged = true;

function noteMover(element: Element): void {
  if (wanted.stacks) lastMovedBy.set(element, currentStack());
}

export function watchElements(): void {
  const everything = { attributes: true, characterData: true, childList: true, subtree: true };
  const noteChange = () => {
    hasChanged = true;
  };
  new MutationObserver(noteChange).observe(document, everything);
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

const inlineNumber = (style: string, property: RegExp, usual: number): number =>
  Number(property.exec(style)?.[1] ?? usual) || 0;

function markElement(element: Element, animated: Element[]): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  if (width === 0 && height === 0) return;
  if (element.localName === "iframe" && isShown(element) && width * height > (innerWidth * innerHeight) / 8)
    unseen.add("frame");
  const style = element.getAttribute("style") ?? "";
  const texts = [...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : []));
  const text = texts.join("").trim().slice(0, 100);
  const name = nameOf(element);
  addMark(document, {
    style: styleOf(name, name, BOX_KINDS),
    values: [
      ...[x + width / 2, y + height / 2, width, height],
      inlineNumber(style, /rotate[Z(: ]+(-?[\d.]+)deg/, 0),
      inlineNumber(style, /opacity: ([\d.]+)/, 1) * 100,
      inlineNumber(style, /background-position[-xy]*: (?:0px )?(-?[\d.]+)/, 0),
      ...numbersIn(text),
    ],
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
  for (const element of elements.slice(0, MOST_ELEMENTS)) markElement(element, animated);
}
