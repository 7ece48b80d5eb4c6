// The style sheet that every figure adopts, and reading its colours back for the canvas.
import { COLOURS, FONT, packPalette } from "../core/palette";
import { tables } from "../core/tables";
import rules from "./figure.css";

let sheet: CSSStyleSheet | undefined;

export function figureStyles(): CSSStyleSheet {
  if (sheet) return sheet;
  const inks = (shade: 0 | 1) =>
    Object.entries(COLOURS)
      .map(([ink, colours]) => `--_${ink}:var(--looplab-${ink},${colours[shade]});`)
      .concat(`color-scheme:${shade ? "dark" : "light"}`)
      .join("");
  const lanes = tables.inks.filter((ink) => ink.startsWith("lane")).map((ink) => `.${ink}{color:var(--_${ink})}`);
  sheet = new CSSStyleSheet();
  sheet.replaceSync(`${rules}${lanes.join("")}
.frame{--_font:var(--looplab-font,${FONT});${inks(0)}}
.frame[data-theme=dark]{${inks(1)}}
@media (prefers-color-scheme:dark){.frame[data-theme=auto]{${inks(1)}}}
@container sheet (width < ${tables.narrowBelow}px){.reserved{height:var(--_narrow)}}`);
  return sheet;
}

export function paletteOf(frame: HTMLElement): string {
  const style = getComputedStyle(frame);
  return packPalette((ink) => style.getPropertyValue(`--_${ink}`), style.getPropertyValue("--_font"));
}
