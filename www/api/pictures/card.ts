// The picture that goes with a link to a post, in the size that sites show.
import { tables } from "../../core/tables";
import type { Stepper } from "../../core/wasm";

const CARD = { width: 1200, height: 630 };
/** The least widths at which the narrow layout and the wide one look well. */
const [LEAST_NARROW, LEAST_WIDE] = [380, 680];

/** It is drawn at the width that gives it the card's shape, so a short figure is enlarged. Its stage takes up any slack. */
export function cardSvg(stepper: Stepper, palette: string): string {
  const shape = CARD.width / CARD.height;
  const widthFrom = (least: number) => Math.max(least, stepper.height(least) * shape);
  const narrow = widthFrom(LEAST_NARROW);
  const width = narrow < tables.narrow_below ? narrow : widthFrom(LEAST_WIDE);
  return stepper
    .stretched_svg(width, width / shape, palette)
    .replace(/width="[^"]+" height="[^"]+"/, `width="${CARD.width}" height="${CARD.height}"`);
}
