// How large a figure is drawn: by its author's `--looplab-scale`, and by any zoom or transform of the page around it.

export const SCALE = "--looplab-scale";

/** A style sheet whose lengths in px follow the scale. CSS's own `zoom` would upset container queries in Safari. */
export const scaled = (css: string): string => css.replace(/-?[\d.]+px/g, `calc($&*var(${SCALE},1))`);

export const scaleOf = (element: Element): number => Number(getComputedStyle(element).getPropertyValue(SCALE)) || 1;

/** CSS's `zoom`, of an element and all around it. */
const zoomOf = (element: Element | undefined): number =>
  element
    ? (Number(getComputedStyle(element).zoom) || 1) *
      zoomOf(element.parentElement ?? (element.getRootNode() as ShadowRoot).host)
    : 1;

/** How many times larger than its layout an element is on the screen. */
export function magnificationOf(element: HTMLElement): number {
  const { width, height } = element.getBoundingClientRect();
  const measured = Math.max(width / element.offsetWidth, height / (element.offsetHeight + 1));
  // The layout's size is rounded, and Safari measures without the zoom.
  return (Math.abs(measured - 1) > 0.01 ? measured : 1) * ("currentCSSZoom" in element ? 1 : zoomOf(element));
}

/** Where a pointer is on the canvas that it is over, in the picture's own px. */
export function pointOf({ target, offsetX, offsetY }: PointerEvent): [x: number, y: number] {
  const size = scaleOf(target as Element) * zoomOf(target as Element);
  return [offsetX / size, offsetY / size];
}
