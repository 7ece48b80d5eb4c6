// SVG to pixels under Node, with no browser and the same fonts on every machine.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { ResvgRenderOptions } from "@resvg/resvg-wasm";
import { once } from "../../core/compile";
import { COLOURS, packPalette } from "../../core/palette";
import type { Pixels } from "./gif";

const FAMILY = "DejaVu Sans";
/** No font has it, so it is drawn as any missing character is. */
const NO_CHARACTER = "\u{10fffd}";

const fromPackage = (path: string) => readFileSync(createRequire(import.meta.url).resolve(path));

const load = once(async () => {
  const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
  await initWasm(fromPackage("@resvg/resvg-wasm/index_bg.wasm"));
  const fonts = ["Sans", "Sans-Bold", "SansMono"].map((name) => fromPackage(`dejavu-fonts-ttf/ttf/DejaVu${name}.ttf`));
  return { Resvg, fonts };
});

export interface Raster {
  /** For the SVG that it is to draw. */
  palette: string;
  png(svg: string): Uint8Array;
  pixels(svg: string): Pixels;
}

export interface RasterOptions {
  isDark?: boolean;
  scale?: number;
  /** A font file, for the characters that DejaVu lacks. */
  font?: Uint8Array;
}

export async function raster({ isDark = false, scale = 1, font }: RasterOptions = {}): Promise<Raster> {
  const { Resvg, fonts } = await load();
  const colourOf = (ink: string) => COLOURS[ink]?.[isDark ? 1 : 0] ?? "";
  const options: ResvgRenderOptions = {
    font: { fontBuffers: font ? [...fonts, font] : fonts },
    background: colourOf("background"),
    fitTo: { mode: "zoom", value: scale },
  };
  const draw = <T>(svg: string, take: (image: ReturnType<InstanceType<typeof Resvg>["render"]>) => T): T => {
    const drawing = new Resvg(svg, options);
    const image = drawing.render();
    try {
      return take(image);
    } finally {
      image.free();
      drawing.free();
    }
  };
  const looks = (character: string) =>
    draw(
      `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><text y="16" font-size="16" font-family="${FAMILY}" fill="red">${character}</text></svg>`,
      (image) => image.pixels.join(),
    );
  const [missing, known] = [looks(NO_CHARACTER), new Set<string>()];
  const prepared = (svg: string) => {
    for (const character of new Set(svg.replace(/<title>.*<\/title>/s, "").match(/[^\0-\x7f\s\p{Cf}]/gu))) {
      if (!known.has(character) && looks(character) === missing)
        throw new Error(`The fonts have no "${character}". Give one that has it with --font FILE, or write an SVG.`);
      known.add(character);
    }
    // The renderer does not heed its own setting for this.
    return svg.replaceAll('font-family="monospace"', `font-family="${FAMILY} Mono"`);
  };
  return {
    palette: packPalette(colourOf, FAMILY),
    png: (svg) => draw(prepared(svg), (image) => image.asPng()),
    pixels: (svg) => draw(prepared(svg), ({ width, height, pixels }) => ({ width, height, data: pixels })),
  };
}
