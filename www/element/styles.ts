// The style sheet that every figure adopts, and reading its colours back for the canvas.
import { styleSheet } from "../core/dom";
import { COLOURS, FONT, packPalette } from "../core/palette";
import { tables } from "../core/tables";
import codeRules from "./code.css";
import rules from "./figure.css";
import { scaled } from "./scale";

let sheet: CSSStyleSheet | undefined;

/** The figure's colours as custom properties named `--_text` and so on. */
export const inkProperties = (shade: 0 | 1): string =>
  Object.entries(COLOURS)
    .map(([ink, colours]) => `--_${ink}:var(--looplab-${ink},${colours[shade]});`)
    .concat(`color-scheme:${shade ? "dark" : "light"}`)
    .join("");

export const laneClasses = (): string =>
  Object.keys(COLOURS)
    .filter((ink) => ink.startsWith("lane"))
    .map((ink) => `.${ink}{color:var(--_${ink})}`)
    .join("");

export const figureCss = (): string =>
  scaled(`${rules}${codeRules}${laneClasses()}
.frame{--_font:var(--looplab-font,${FONT});${inkProperties(0)}}
.frame[data-theme=dark]{${inkProperties(1)}}
@media (prefers-color-scheme:dark){.frame[data-theme=auto]{${inkProperties(1)}}}
@container sheet (width < ${tables.narrow_below / 100}em){.reserved{height:calc(var(--_narrow)*1px)}}`);

export function figureStyles(): CSSStyleSheet {
  sheet ??= styleSheet(figureCss());
  return sheet;
}

export function paletteOf(frame: HTMLElement): string {
  const style = getComputedStyle(frame);
  return packPalette((ink) => style.getPropertyValue(`--_${ink}`), style.getPropertyValue("--_font"));
}
