// The figure's colours, light then dark. Lanes stay apart under the common kinds of colour blindness,
// and every colour used for text has a contrast of 4.5 or more with its background.
import { tables } from "./tables";

export const COLOURS: Record<string, [light: string, dark: string]> = {
  background: ["#ffffff", "#1b1d22"],
  text: ["#1f2127", "#e9eaee"],
  muted: ["#62656d", "#a3a7b1"],
  grid: ["#e3e2dd", "#373a43"],
  shade: ["#efeeea", "#2b2e36"],
  update: ["#1f5fb0", "#79b2ff"],
  render: ["#b4c9e6", "#3c5880"],
  logic: ["#e9b44c", "#9a6c14"],
  bad: ["#c2370f", "#ff8c69"],
  "lane-1": ["#96650a", "#e8b654"],
  "lane-2": ["#c2370f", "#ff8c69"],
  "lane-3": ["#7d4fb3", "#c4a1f5"],
  "lane-4": ["#087566", "#4fd1b8"],
  "lane-5": ["#1f5fb0", "#79b2ff"],
  "lane-6": ["#b02a74", "#f591c4"],
  "lane-7": ["#566b10", "#b3cf5f"],
  "lane-8": ["#4d5866", "#b7c1cf"],
};

export const FONT = "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif";

/** As the core takes it: a line for each ink, then the font family. */
export function packPalette(colourOf: (ink: string) => string, font: string): string {
  return [...tables.inks.map(colourOf), font].map((line) => line.replace(/\s+/g, " ").trim()).join("\n");
}

export const defaultPalette = (dark: boolean): string => packPalette((ink) => COLOURS[ink]?.[dark ? 1 : 0] ?? "", FONT);
