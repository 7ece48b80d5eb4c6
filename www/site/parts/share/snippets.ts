// A figure as HTML to paste: a tag, or an iframe.

import { h } from "../../../core/dom";
import { loadedLanguage } from "../../../core/languages";
import { defaultPalette } from "../../../core/palette";
import { tables } from "../../../core/tables";
import type { Stepper } from "../../../core/wasm";
import { attributeFor } from "../../../element/options";
import type { Host } from "../../../element/part";
import type { Player } from "../../../element/player";
import { fileHref } from "../../addresses";
import { POST_WIDTH } from "./exports";
import { codeOf, fragmentOf, stage } from "./link";

export interface Choices {
  controls: string;
  opening: "frame" | "start" | "repeat";
  /** Empty to follow the reader's system, and the post's language. */
  theme: string;
  lang: string;
  /** The address of the folder that holds the files, ending in a slash. */
  folder: string;
}

type Attributes = Record<string, string>;

/** From each of these widths up, an iframe has the height that its figure takes at that width. */
const WIDTHS = [280, 340, tables.narrow_below + 2, 760];
const PHONE_WIDTH = 360;
/** The room that embed.html keeps above its figure. */
const IFRAME_PADDING = 12;

export const siteFolder = (): string => new URL(fileHref(""), location.href).href;

export const scriptTag = (folder = siteFolder()): string =>
  h("script", { type: "module", src: `${folder}looplab.js` }).outerHTML;

/** The attributes that give a stepper's run, picture and moment. */
export function attributesOf(stepper: Stepper): Attributes {
  const { run, view, direction } = stepper.shared();
  const spaced = (name: string, value: string) =>
    name === "panels" || name === "controls" ? value.replaceAll(",", " ") : value;
  const pairs = Object.entries({ ...run, ...view, ...direction });
  return Object.fromEntries(pairs.map(([name, value]) => [attributeFor(name), spaced(name, value)]));
}

/** What the dialog's choices add to those. */
function chosen({ controls, opening, theme, lang }: Choices): Attributes {
  return { controls, ...(opening === "repeat" && { repeat: "" }), ...(theme && { theme }), ...(lang && { lang }) };
}

function tagAttributes(host: Host, player: Player, choices: Choices): Attributes {
  stage(host, player);
  const { at = "", cursor, ...others } = player.read(attributesOf);
  const isOnFrame = choices.opening === "frame";
  const isUsual = ([name, value]: [string, string]) => value === tables.view_defaults[name]?.replaceAll(",", " ");
  return {
    ...Object.fromEntries(Object.entries(others).filter((pair) => !isUsual(pair))),
    ...(isOnFrame && { at }),
    ...(cursor && { cursor: isOnFrame ? cursor : (cursor.split(":")[0] ?? "") }),
    ...chosen(choices),
  };
}

function posterOf(player: Player, { theme, lang }: Choices): HTMLElement {
  const [palette, language] = [defaultPalette(theme === "dark"), loadedLanguage(lang)];
  const drawn = (width: number) => {
    const svg = new TextEncoder().encode(player.read((stepper) => stepper.svg(width, palette), language));
    return `data:image/svg+xml;base64,${btoa(Array.from(svg, (byte) => String.fromCharCode(byte)).join(""))}`;
  };
  const alt = player.read((stepper) => stepper.describe(), language).replaceAll("\n", " ");
  const onPhones = h("source", { media: `(width < ${tables.narrow_below}px)`, srcset: drawn(PHONE_WIDTH) });
  return h("picture", {}, onPhones, h("img", { alt, width: "100%", src: drawn(POST_WIDTH) }));
}

/** Serialised by the browser, which escapes whatever the attributes hold. */
export function tagOf(host: Host, player: Player, choices: Choices, withPoster: boolean): string {
  const element = h("loop-lab", tagAttributes(host, player, choices));
  if (withPoster) element.append(posterOf(player, choices));
  const code = codeOf(player);
  // In a script, these would end the element early or keep it open. In a string, a pattern or a comment the escapes mean the same.
  const safeCode = code.replace(/<(?=\/script)/gi, "<\\").replace(/<(?=!--)/g, "\\x3C");
  if (code) element.append("\n", h("script", { type: "text/looplab" }, `\n${safeCode}\n`), "\n");
  return `${scriptTag(choices.folder)}\n${element.outerHTML}`;
}

/** A figure takes its height as soon as it is in the document, so a stand-in can be measured. */
function heightsOf(attributes: Attributes): number[] {
  const standIn = document.body.appendChild(h("loop-lab", attributes));
  const heights = WIDTHS.map((width) => {
    standIn.style.cssText = `position:fixed;visibility:hidden;width:${width}px`;
    return standIn.offsetHeight + IFRAME_PADDING + 2;
  });
  standIn.remove();
  return heights;
}

/**
 * With no script to resize it, its style steps its height with the width of the box around it. A host that strips
 * styles leaves the height for a phone, which hides nothing.
 */
export function iframeOf(host: Host, player: Player, choices: Choices): string {
  const heights = heightsOf(tagAttributes(host, player, choices));
  const steps = heights.flatMap((height, i) => {
    const extra = height - (heights[i + 1] ?? height);
    return extra > 0 ? ` + clamp(0px,(${WIDTHS[i + 1]}px - 100cqw)*999,${extra}px)` : [];
  });
  const isOnFrame = choices.opening === "frame";
  const link = isOnFrame ? fragmentOf(host, player) : player.read((stepper) => stepper.link_to_start());
  const query = new URLSearchParams({ ...chosen(choices), ...(isOnFrame && { paused: "" }) });
  const iframe = h("iframe", {
    src: `${choices.folder}embed.html?${query}#${link}`,
    title: (loadedLanguage(choices.lang) ?? player.language).t("Game loop figure"),
    width: "100%",
    height: Math.max(...heights),
    frameborder: 0,
    loading: "lazy",
    allowfullscreen: choices.controls.includes("fullscreen"),
  });
  // Not through `style`, which would work the sum out, nor `setAttribute`, which a policy may forbid.
  const styled = iframe.outerHTML.replace("></", ` style="height:calc(${heights.at(-1)}px${steps.join("")})"></`);
  return `<div style="container-type:inline-size">${styled}</div>`;
}
