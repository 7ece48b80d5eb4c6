// The picture that goes with a link to a page. The sites that show these take no SVG.

import { cardSvg } from "../../api/pictures/card";
import { raster } from "../../api/pictures/raster";
import { h } from "../../core/dom";
import type { Language } from "../../core/words";
import { writeFile } from "./files";
import { atPosterMoment, optionsOf } from "./poster";

const painter = await raster();
const written = new Set<string>();

/** Returns its path. The font has only English, so other languages get the game, which needs no words. */
export function previewOf(figure: Element | undefined, language: Language): string {
  const own = language.tag === "en" ? figure : undefined;
  const name = own ? (document.documentElement.dataset.path?.match(/([\w-]+)(\/|\.html)$/)?.[1] ?? "front") : "game";
  const path = `pictures/previews/${name}.png`;
  if (written.has(path)) return path;
  const options = optionsOf(
    own ?? h("loop-lab", { scene: "runner", loop: "catch-up,catch-up", panels: "stage", duration: "5.1s" }),
  );
  const svg = atPosterMoment(options, language, (stepper) => {
    stepper.set_blind(!own);
    return cardSvg(stepper, painter.palette);
  });
  writeFile(path, painter.png(svg));
  written.add(path);
  return path;
}
