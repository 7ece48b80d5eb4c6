// `looplab render`: a figure as a file.
import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { cardSvg } from "../api/pictures/card";
import { film } from "../api/pictures/film";
import { raster } from "../api/pictures/raster";
import { checkLook, withStaged } from "../api/pictures/staged";
import { bestTag, loadLanguage } from "../core/languages";
import { defaultPalette } from "../core/palette";
import { UNUSED_CODE } from "../core/simulate";
import { call } from "../core/wasm";
import type { Program } from "../your-loop/program";
import { progress } from "./progress";
import { printAside } from "./terminal";

const FORMATS = ["svg", "png", "gif"] as const;
type Format = (typeof FORMATS)[number];
const MOST_PIXELS_ACROSS = 8000;

export interface Look {
  width?: number;
  scale?: number;
  card?: boolean;
  theme?: string;
  lang?: string;
  font?: string;
  /** As the element's. */
  attributes: Record<string, string | undefined>;
}

/** What a file's name asks for. */
export function formatOf(file: string): Format {
  const extension = extname(file).slice(1).toLowerCase();
  const format = FORMATS.find((each) => each === extension);
  if (!format) throw new Error(`--out: "${file}" should end in .svg, .png or .gif.`);
  return format;
}

function readFont(file: string): Uint8Array {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`--font: there is no file "${file}".`);
  const bytes = readFileSync(file);
  if (["\0\x01\0\0", "OTTO", "ttcf", "true"].includes(bytes.toString("latin1", 0, 4))) return bytes;
  throw new Error(`--font: "${file}" is not a TTF, OTF or TTC font.`);
}

export async function render(
  scenario: string,
  code: Program | undefined,
  format: Format,
  look: Look,
): Promise<string | Uint8Array> {
  const { width = 900, scale = 1, card, theme = "light", lang = "en", font, attributes } = look;
  checkLook(width, theme);
  if (card && look.width !== undefined) throw new Error("--width does not go with --card, which is 1200 by 630.");
  if (format === "svg" && (font ?? look.scale) !== undefined)
    throw new Error("--font and --scale go with PNG and GIF.");
  if (scale < 1 || width * scale > MOST_PIXELS_ACROSS)
    throw new Error(`--scale: use 1 or more, for a picture up to ${MOST_PIXELS_ACROSS} pixels across.`);
  if (bestTag([lang]) !== lang.toLowerCase().split(/[-_]/)[0])
    throw new Error(`--lang: "${lang}" is unknown. Use en or zh.`);
  const [language, isDark] = [await loadLanguage(bestTag([lang])), theme === "dark"];
  const painter =
    format === "svg" ? undefined : await raster({ isDark, scale, font: font === undefined ? font : readFont(font) });
  const palette = painter?.palette ?? defaultPalette(isDark);
  return withStaged(scenario, { attributes, code, language }, async ({ stepper, loadCalls, reach }, atMs) => {
    const svg = () => (card ? cardSvg(stepper, palette) : stepper.svg(width, palette));
    if (painter && call(() => stepper.height(width)) === 0)
      throw new Error("--panels: none of these is drawn. Add stage or timeline.");
    const onProgress = progress("Simulating");
    await reach(format === "gif" ? undefined : atMs, onProgress);
    onProgress(1);
    const notes = call(() => [...stepper.notes().split("\n"), code && !stepper.runs_code() ? UNUSED_CODE : ""]);
    for (const note of notes.filter(Boolean)) printAside(`Note: ${note}`);
    if (!painter) return call(svg, language);
    if (format === "png") return painter.png(call(svg, language));
    // A link's own moment is most often its end, so only the flag moves the start.
    const [fromMs, toMs] = [attributes.at === undefined ? 0 : (atMs ?? 0), call(() => stepper.playhead())];
    if (fromMs >= toMs)
      throw new Error(`A GIF plays from --at, or the start, to the end, and this run is over at ${toMs / 1000} s.`);
    return film({
      stepper,
      language,
      fromMs,
      toMs,
      loadCalls,
      paint: () => painter.pixels(svg()),
      onProgress: progress("Drawing"),
    });
  });
}
