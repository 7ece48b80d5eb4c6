// What a shape is painted with. A colour, a gradient or a pattern can change while the shape stands still.

import { before, replace } from "../patch";
import { stateOf } from "./state";

/** Each is from 0 to 1. */
export interface Colour {
  brightness: number;
  alpha: number;
}

export interface Paint extends Colour {
  /** Where a gradient or a pattern starts, before the context's transform. */
  origin?: { x: number; y: number };
}

const MOST_COLOURS = 5000;
const LUMA = [0.3, 0.59, 0.11];

const colours = new Map<string, Colour>();
const paints = stateOf<object, Paint & { stops: number }>(() => ({
  brightness: 0,
  alpha: 1,
  origin: { x: 0, y: 0 },
  stops: 0,
}));
let palette: CanvasRenderingContext2D | null | undefined;

/** A context gives a colour back as `#rrggbb` or `rgba(…)`, however it was written. */
function parsed(css: string): Colour {
  palette ??= document.createElement("canvas").getContext("2d");
  if (palette) for (const style of ["#000", css]) palette.fillStyle = style;
  const text = String(palette?.fillStyle);
  const numbers = text.startsWith("#")
    ? text.match(/\w\w/g)?.map((pair) => Number.parseInt(pair, 16))
    : text.match(/[\d.]+/g)?.map(Number);
  const brightness = LUMA.reduce((sum, weight, index) => sum + weight * (numbers?.[index] ?? 0), 0) / 255;
  return { brightness, alpha: numbers?.[3] ?? 1 };
}

export function colourOf(css: string): Colour {
  if (colours.size > MOST_COLOURS) colours.clear();
  if (!colours.has(css)) colours.set(css, parsed(css));
  return colours.get(css) as Colour;
}

export const paintOf = (style: string | CanvasGradient | CanvasPattern): Paint =>
  typeof style === "string" ? colourOf(style) : paints(style);

export function watchGradients(owner: CanvasFillStrokeStyles | undefined): void {
  replace(
    owner,
    "createLinearGradient createRadialGradient createConicGradient",
    (original, name) =>
      function (...args) {
        const gradient = original.apply(this, args);
        const [x, y] = args.slice(name === "createConicGradient" ? 1 : 0);
        paints(gradient).origin = { x: Number(x), y: Number(y) };
        return gradient;
      },
  );
}

export function watchPaints(): void {
  before(CanvasGradient.prototype, "addColorStop", (gradient, [, css]) => {
    const [paint, stop] = [paints(gradient), colourOf(String(css))];
    paint.stops++;
    for (const part of ["brightness", "alpha"] as const) paint[part] += (stop[part] - paint[part]) / paint.stops;
  });
  before(CanvasPattern.prototype, "setTransform", (pattern, [matrix]) => {
    paints(pattern).origin = { x: Number(matrix?.e ?? matrix?.m41 ?? 0), y: Number(matrix?.f ?? matrix?.m42 ?? 0) };
  });
}
