// Leads the game's requests to its files, in its page and in its workers.

import { changeArguments, define } from "../../patch";
import { isGameUrl, resolved } from "../addresses";
import type { Server } from "./server";

/** The fonts that scripts have made. They are in no style sheet, and a picture needs them. */
export const fontRules = new Set<string>();

export function serveRequests(server: Server): void {
  const realFetch = fetch;
  globalThis.fetch = async (input, init) => {
    const address = input instanceof Request ? input.url : String(input);
    const target = server.find(address);
    if (target.is === "own") return realFetch(input, init);
    if (target.is === "blocked") throw new TypeError(`Failed to fetch ${target.url}`);
    const response =
      target.is === "file"
        ? await realFetch(server.urlOfFile(target.path), { signal: init?.signal })
        : new Response("", { status: 404, statusText: "Not Found" });
    define(response, "url", resolved(address, server.base)?.href);
    return response;
  };
  // A blob answers only GET.
  changeArguments(XMLHttpRequest.prototype, "open", ([method, address, ...rest]) => {
    const url = server.served(String(address));
    return [url === String(address) ? method : "GET", url, ...rest];
  });
  const servingFirst = ([address, ...rest]: unknown[]) => [server.served(String(address)), ...rest];
  changeArguments(globalThis, "EventSource", servingFirst);
  changeArguments(globalThis.Worklet?.prototype, "addModule", servingFirst);
  changeArguments(globalThis, "importScripts", (addresses) => addresses.map((each) => server.served(String(each))));
  changeArguments(globalThis, "FontFace", ([family, source, descriptors]) => {
    const served = typeof source === "string" ? server.servedCss(source) : source;
    const { weight = "normal", style = "normal" } = descriptors ?? {};
    const src = typeof served === "string" ? served : `url(${URL.createObjectURL(new Blob([served]))})`;
    fontRules.add(`@font-face{font-family:${family};src:${src};font-weight:${weight};font-style:${style}}`);
    return [family, served, descriptors];
  });
}

/** The policy stops whatever was not led to a file, such as a socket. */
export function noteViolations(server: Server): void {
  addEventListener("securitypolicyviolation", ({ blockedURI }) => {
    if (isGameUrl(blockedURI)) server.find(blockedURI);
    else if (/^(http|ws)s?:/.test(blockedURI)) server.refuse("blocked", blockedURI);
  });
}
