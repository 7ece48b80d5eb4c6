// A figure as a file to save.

import { film, type Shoot } from "../../../api/pictures/film";
import { h } from "../../../core/dom";
import { loadLanguage } from "../../../core/languages";
import { defaultPalette } from "../../../core/palette";
import { finish } from "../../../core/simulate";
import { call, hasCrashed, Renderer } from "../../../core/wasm";
import type { Language } from "../../../core/words";
import type { Player } from "../../../element/player";
import type { Row } from "../../../types";
import { codeOf } from "./link";
import type { Stretch } from "./stretch";

/** A blog's usual column. */
export const POST_WIDTH = 700;
const CSV_COLUMNS = ["startMs", "elapsedMs", "updates", "gameMs", "alpha", "shownMs"] satisfies (keyof Row)[];

export interface Look {
  palette: string;
  language: Language;
}

/** A choice that is left to the reader is as the page has it now. */
export const lookOf = async (player: Player, { theme, lang }: { theme: string; lang: string }): Promise<Look> => ({
  palette: theme ? defaultPalette(theme === "dark") : player.palette,
  language: lang ? await loadLanguage(lang) : player.language,
});

export const svgOf = (player: Player, { palette, language }: Look): string =>
  player.read((stepper) => stepper.svg(player.width || POST_WIDTH, palette), language);

export function pngOf(player: Player, { palette, language }: Look): Promise<Blob | null> {
  const canvas = h("canvas");
  player.read((stepper) => {
    stepper.require_picture();
    const renderer = new Renderer(canvas, palette);
    renderer.draw(stepper, player.width || POST_WIDTH, 2);
    renderer.free();
  }, language);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** The figure itself stays where it is: a copy of its run is played. */
export async function gifOf(
  player: Player,
  { palette, language }: Look,
  stretch: Stretch,
  ways: Pick<Shoot, "onProgress" | "signal">,
): Promise<Uint8Array<ArrayBuffer> | null> {
  const width = Math.round(Math.min(player.width || POST_WIDTH, 900));
  if (player.read((stepper) => stepper.height(width)) === 0) return null;
  const callSourceFor = codeOf(player) ? (await import("../../../element/code-runner")).callSourceFor : undefined;
  const canvas = h("canvas");
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return null;
  const [stepper, renderer] = player.read((own) => [own.copy(), new Renderer(canvas, palette)] as const);
  const callSource = callSourceFor?.(player, stepper);
  const paint = () => {
    renderer.draw(stepper, width, 1);
    return context.getImageData(0, 0, canvas.width, canvas.height);
  };
  try {
    return await film({
      stepper,
      language,
      ...stretch,
      paint,
      loadCalls: callSource && (() => callSource.loadCalls()),
      ...ways,
    });
  } finally {
    callSource?.free();
    if (!hasCrashed()) for (const part of [stepper, renderer]) call(() => part.free());
  }
}

/** A lane's name is the visitor's text. A spreadsheet would run one that begins like a formula. */
const cellOf = (name: string): string => `"${name.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

/** The frames that begin within the stretch and end by its end. */
export async function csvOf(player: Player, { language }: Look, { fromMs, toMs }: Stretch): Promise<Blob> {
  const line = (cells: unknown[]) => `${cells.join(",")}\r\n`;
  const named = player.read((stepper) => stepper.snapshot(), language).lanes;
  const lanes = named.map(({ game_loop, name }) => ({ loop: game_loop, name, frames: 0, parts: [] as Blob[] }));
  const callSourceFor = codeOf(player) ? (await import("../../../element/code-runner")).callSourceFor : undefined;
  const simulation = player.read((stepper) => stepper.simulation(toMs));
  const onRows = (rows: Row[], index: number) => {
    const lane = lanes[index];
    if (!lane) return;
    const lineOf = (row: Row, i: number) =>
      row.startMs >= fromMs
        ? line([index + 1, lane.loop, lane.frames + i, ...CSV_COLUMNS.map((name) => row[name]), cellOf(lane.name)])
        : "";
    lane.parts.push(new Blob([rows.map(lineOf).join("")]));
    lane.frames += rows.length;
  };
  const callSource = callSourceFor?.(player, simulation);
  await finish(simulation, { onRows, callSource });
  // Without this mark, Excel takes the file for another encoding.
  const mark = lanes.some(({ name }) => /[^ -~]/.test(name)) ? "\uFEFF" : "";
  return new Blob([
    mark,
    line(["lane", "loop", "frame", ...CSV_COLUMNS, "name"]),
    ...lanes.flatMap((lane) => lane.parts),
  ]);
}
