// A figure as it stands before its script has come: laid out at its final size, with a poster.

import { h } from "../../core/dom";
import { tables } from "../../core/tables";
import type { Language } from "../../core/words";
import { Figure } from "../../element/figure";
import { figureCss } from "../../element/styles";
import { fileHref } from "../addresses";
import { writeFile } from "./files";
import { optionsOf, posterOf, standalone } from "./poster";

/** The canvas's usual widths: across the page, in a column of text, and on a phone. */
const [PAGE, COLUMN, PHONE] = [1178, 938, 352];
/** The page's margins and the figure's border, at the width where the layout turns narrow. */
const AROUND = 32;
const FILL = "display:block;width:100%;height:100%;object-fit:contain";

/** The poster of a page's first figure is in the HTML itself, so that it is there at the first paint. */
export function prerender(element: HTMLElement, language: Language, isFirst: boolean): void {
  const options = optionsOf(element);
  // Most browsers have a full screen, so its button is given room.
  Object.assign(document, { fullscreenEnabled: true });
  const figure = new Figure({ onError() {}, onRetry() {}, onRevise() {} });
  figure.prepare(options, language);
  figure.seat([...element.children]);
  const shadow = h("template", { shadowrootmode: "open" });
  shadow.content.append(h("style", {}, figureCss()), figure.frame);
  element.replaceChildren(shadow, ...element.querySelectorAll(":scope > [slot]"));
  const poster = (name: string, width: number) => ({
    name,
    file: `pictures/${language.tag}/${element.id}-${name}.svg`,
    ...posterOf(options, language, width),
  });
  const wide = poster("wide", element.closest(".column") ? COLUMN : PAGE);
  const narrow = poster("narrow", PHONE);
  if (isFirst) {
    for (const { name, svg } of [wide, narrow])
      element.insertAdjacentHTML("beforeend", svg.replace("<svg", `<svg class="${name}"`));
    return;
  }
  for (const { file, svg } of [wide, narrow]) writeFile(file, standalone(svg));
  const source = h("source", { media: `(width < ${tables.narrow_below + AROUND}px)`, srcset: fileHref(narrow.file) });
  element.append(
    h(
      "picture",
      {},
      source,
      h("img", { loading: "lazy", src: fileHref(wide.file), alt: wide.description, style: FILL }),
    ),
  );
}
