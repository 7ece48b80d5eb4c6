// The picture that goes with a link to a page. The sites that show these take no SVG.

import { readFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { COLOURS, packPalette } from "../core/palette";
import type { Language } from "../core/words";
import { h } from "../dom";
import { writeFile } from "./files";
import { optionsOf, posterOf } from "./poster";

const [WIDTH, HEIGHT] = [1200, 630];
const POSTER_WIDTH = 800;
const FAMILY = "DejaVu Sans";
const palette = packPalette((ink) => COLOURS[ink]?.[0] ?? "", FAMILY);

const fromPackage = (path: string) => readFileSync(new URL(import.meta.resolve(path)));
const fontBuffers = ["Sans", "Sans-Bold", "SansMono"].map((name) =>
  fromPackage(`dejavu-fonts-ttf/ttf/DejaVu${name}.ttf`),
);
await initWasm(fromPackage("@resvg/resvg-wasm/index_bg.wasm"));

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
  const { svg } = posterOf(options, language, { width: POSTER_WIDTH, palette, isBlind: !own });
  const fitted = svg.replace(/width="[^"]+" height="[^"]+"/, `width="${WIDTH}" height="${HEIGHT}"`);
  const font = { fontBuffers, monospaceFamily: `${FAMILY} Mono` };
  writeFile(path, new Resvg(fitted, { font, background: "white" }).render().asPng());
  written.add(path);
  return path;
}
