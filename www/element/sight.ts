// Whether an element that is in the viewport can be seen.

/** No event tells of a slide that fades in, or of a transform, so a figure in the viewport looks this often. */
export const LOOK_EVERY_MS = 200;

/** Slide decks keep the next slide in the viewport, but transparent or invisible. */
export const isShown = (element: Element): boolean =>
  element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;
