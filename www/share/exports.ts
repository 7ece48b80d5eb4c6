// A figure in each of the forms in which it can be shared.

import { fileHref, pageHref } from "../addresses";
import { defaultPalette } from "../core/palette";
import { finish } from "../core/simulate";
import { tables } from "../core/tables";
import { Renderer } from "../core/wasm";
import { h } from "../dom";
import { attributeFor } from "../element/options";
import type { Player } from "../element/player";
import type { Row } from "../types";

/** A blog's usual column. */
const POST_WIDTH = 700;
const CSV_COLUMNS = ["startMs", "elapsedMs", "updates", "gameMs", "alpha", "shownMs"] satisfies (keyof Row)[];

const beside = (file: string): string => new URL(fileHref(file), location.href).href;

export const scriptTag = (): string => `<script type="module" src="${beside("looplab.js")}"></script>`;

/** A run with the visitor's code opens where that code can be read. */
export const linkOf = (player: Player, page = codeOf(player) ? "your-loop/" : "sandbox/"): string =>
  new URL(`${pageHref(page)}#${player.read((stepper) => stepper.link())}`, location.href).href;

export const svgOf = (player: Player): string =>
  player.read((stepper) => stepper.svg(player.width || POST_WIDTH, player.palette));

/** The visitor's code, if a lane runs it. */
export const codeOf = (player: Player): string => player.read((stepper) => (stepper.runs_code() ? stepper.code() : ""));

function attributesOf(player: Player, controls: string): Record<string, string> {
  const { scenario, view } = player.read((stepper) => stepper.attributes());
  const unusual = Object.entries(view).filter(([name, value]) => value !== tables.view_defaults[name]);
  return {
    ...Object.fromEntries(Object.entries(scenario).map(([key, value]) => [attributeFor(key), value])),
    ...Object.fromEntries(unusual.map(([name, list]) => [name, list.replaceAll(",", " ")])),
    controls,
  };
}

/** Serialised by the browser, which escapes whatever the attributes hold. */
export function tagOf(player: Player, controls: string, withPoster: boolean): string {
  const element = h("loop-lab", attributesOf(player, controls));
  if (withPoster) {
    const svg = new TextEncoder().encode(player.read((stepper) => stepper.svg(POST_WIDTH, defaultPalette(false))));
    const src = `data:image/svg+xml;base64,${btoa(Array.from(svg, (byte) => String.fromCharCode(byte)).join(""))}`;
    element.append(h("img", { alt: player.read((stepper) => stepper.describe()).replaceAll("\n", " "), src }));
  }
  const code = codeOf(player);
  // In a script, these would end the element early or keep it open. In a string, a pattern or a comment the escapes mean the same.
  const safeCode = code.replace(/<(?=\/script)/gi, "<\\").replace(/<(?=!--)/g, "\\x3C");
  if (code) element.append("\n", h("script", { type: "text/looplab" }, `\n${safeCode}\n`), "\n");
  return `${scriptTag()}\n${element.outerHTML}`;
}

export function iframeOf(player: Player, controls: string): string {
  // A figure takes its height as soon as it is in the document, so a stand-in can be measured.
  const standIn = h("loop-lab", { ...attributesOf(player, controls), paused: true });
  standIn.style.cssText = `position:fixed;visibility:hidden;width:${POST_WIDTH - 60}px`;
  document.body.append(standIn);
  const height = standIn.offsetHeight + 16;
  standIn.remove();
  const link = player.read((stepper) => stepper.link_to_start());
  const src = `${beside("embed.html")}?${new URLSearchParams({ controls })}#${link}`;
  return h("iframe", {
    src,
    title: player.language.t("Game loop figure"),
    width: "100%",
    height,
    frameborder: 0,
    loading: "lazy",
  }).outerHTML;
}

export function pngOf(player: Player): Promise<Blob | null> {
  const canvas = h("canvas");
  player.read((stepper) => {
    stepper.require_picture();
    const renderer = new Renderer(canvas, player.palette);
    renderer.draw(stepper, player.width || POST_WIDTH, 2);
    renderer.free();
  });
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** Every cell is a number or one of our own loop names, so nothing needs quoting. */
export async function csvOf(player: Player): Promise<Blob> {
  const line = (cells: unknown[]) => `${cells.join(",")}\r\n`;
  const lanes = player.values("loop").map(({ text }) => ({ loop: text, frames: 0, parts: [] as Blob[] }));
  const supplyFor = codeOf(player) ? (await import("../element/feeding")).supplyFor : undefined;
  const simulation = player.read((stepper) => stepper.simulation());
  const onRows = (rows: Row[], index: number) => {
    const lane = lanes[index];
    const cells = (row: Row) => CSV_COLUMNS.map((name) => row[name]);
    lane?.parts.push(
      new Blob([rows.map((row) => line([index + 1, lane.loop, lane.frames++, ...cells(row)])).join("")]),
    );
  };
  const supply = supplyFor?.(player, simulation);
  await finish(simulation, { onRows, supply });
  return new Blob([line(["lane", "loop", "frame", ...CSV_COLUMNS]), ...lanes.flatMap((lane) => lane.parts)]);
}
