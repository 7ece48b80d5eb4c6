// Leads the addresses in the game's elements and styles to its files, however they are set.

import { changeArguments, replaceProperty } from "../../patch";
import { rewriteTags, withoutEntities } from "../markup";
import { HELPERS_NAME } from "../messages";
import type { Server } from "./server";

const LOADING =
  /^((img|script|audio|video|source|track|input) src|video poster|(link|image|feimage|use) (xlink:)?href|\w+ background)$/;

/** The value that an attribute gets in place of the game's. */
function servedAttribute(server: Server, tag: string, name: string, value: string): string {
  const both = `${tag} ${name}`.toLowerCase();
  if (LOADING.test(both)) return server.served(value);
  if (name === "style") return server.servedCss(value);
  if (name === "srcset")
    return value.replace(/(^|,)\s*([^\s,]\S*[^\s,])/g, (_, comma, url) => comma + server.served(url));
  if (/^i?frame src$/.test(both) && server.find(value).is !== "own") return "about:blank";
  // A browser may connect to a link's host as soon as the pointer is over it.
  if (/^(a|area) href$/.test(both) && /^\s*(https?:)?\/\/(?!game\.invalid)/i.test(value)) return "#";
  // A rewritten script has another hash, the game's own policy would refuse blobs, and a page within would be unguarded.
  if (/ (integrity|http-equiv|srcdoc|ping)$/.test(both)) return "";
  if (/^on/.test(name))
    return value.replace(/(?<![\w.])((window|document)\.)?location(?=\.\w)/g, `${HELPERS_NAME}.at($&)`);
  return value;
}

export function servedHtml(server: Server, html: string): string {
  return rewriteTags(html, (tag) => {
    for (const [name, written] of tag.attributes) {
      const value = withoutEntities(written);
      const served = servedAttribute(server, tag.name, name, value);
      if (served !== value) tag.attributes.set(name, served.replaceAll("&", "&amp;"));
    }
    if (tag.name === "style") tag.text = server.servedCss(tag.text ?? "");
    return undefined;
  });
}

/** A style's properties have no setters to patch. This runs before the browser next works out the styles. */
function watchStyles(server: Server): void {
  const mend = (element: Element) => {
    const css = element.getAttribute("style") ?? "";
    if (css.includes("url(") && server.servedCss(css) !== css) element.setAttribute("style", css);
    if (!(element instanceof HTMLStyleElement)) return;
    for (const text of element.childNodes) {
      const served = server.servedCss(text.nodeValue ?? "");
      if (served !== text.nodeValue) text.nodeValue = served;
    }
  };
  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      if (target instanceof Element) mend(target);
      for (const node of addedNodes)
        if (node instanceof Element) for (const each of [node, ...node.querySelectorAll("style, [style]")]) mend(each);
    }
  });
  const options = { subtree: true, childList: true, attributeFilter: ["style"] };
  observer.observe(document, options);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (init) {
    const root = attachShadow.call(this, init);
    observer.observe(root, options);
    return root;
  };
}

/** For a property that holds text. */
function changeProperty<Owner extends object>(
  owner: Owner,
  name: string,
  { set, get = (value) => value }: { set(value: string, self: Owner): string; get?(value: string): string },
): void {
  replaceProperty(owner, name, (original) => ({
    get() {
      return get(original.get.call(this));
    },
    set(value) {
      original.set.call(this, value === null ? value : set(String(value), this));
    },
  }));
}

export function serveElements(server: Server): void {
  const media = [HTMLImageElement, HTMLMediaElement, HTMLVideoElement, HTMLSourceElement, HTMLTrackElement];
  const others = [HTMLScriptElement, HTMLLinkElement, HTMLInputElement, HTMLIFrameElement, HTMLAnchorElement];
  for (const { prototype } of [...media, ...others])
    for (const name of ["src", "srcset", "href", "poster", "integrity", "srcdoc"])
      changeProperty<Element>(prototype, name, {
        set: (value, element) => servedAttribute(server, element.localName, name, value),
        get: (value) => server.absolute(value),
      });
  const element = Element.prototype;
  const attribute = (self: Element, name: unknown, value: unknown) =>
    servedAttribute(server, self.localName, String(name).toLowerCase(), String(value));
  changeArguments(element, "setAttribute", ([name, value], self) => [name, attribute(self, name, value)]);
  changeArguments(element, "setAttributeNS", ([ns, name, value], self) => [ns, name, attribute(self, name, value)]);
  const { getAttribute } = element;
  element.getAttribute = function (name) {
    const value = getAttribute.call(this, name);
    return value && server.written(value);
  };
  changeArguments(globalThis, "Audio", (args) => args.map((each) => each && server.served(String(each))));

  const set = (html: string, self?: object) =>
    self instanceof HTMLScriptElement || self instanceof HTMLStyleElement ? html : servedHtml(server, html);
  for (const name of ["innerHTML", "outerHTML"]) changeProperty(element, name, { set });
  changeProperty(ShadowRoot.prototype, "innerHTML", { set });
  changeArguments(element, "insertAdjacentHTML", ([place, html]) => [place, set(String(html))]);
  changeArguments(Range.prototype, "createContextualFragment", ([html]) => [set(String(html))]);
  changeArguments(Document.prototype, "write writeln", (parts) => [set(parts.join(""))]);
  const servingCss = ([css, ...rest]: unknown[]) => [server.servedCss(String(css)), ...rest];
  changeArguments(CSSStyleSheet.prototype, "insertRule replace replaceSync", servingCss);
  watchStyles(server);
}
