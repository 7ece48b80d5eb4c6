// What runs first in each of the game's workers.
import { isGameUrl, urlOf } from "../addresses";
import { installHelpers, standInForLocation } from "./location";
import { noteViolations, serveRequests } from "./requests";
import { Server } from "./server";
import type { WorkerRefusal, WorkerStart } from "./workers";

declare function importScripts(url: string): void;

/** A worker has no import map, so each module gets the others' addresses in its text. That rules out a circle. */
function moduleLinker(server: Server): (url: string) => Promise<string> {
  const linked = new Map<string, string>();
  async function link(url: string, importers: string[]): Promise<string> {
    const target = server.find(url);
    if (target.is !== "file") return server.served(url);
    const { path } = target;
    if (importers.includes(path)) throw new Error(`A worker's modules cannot import each other here: ${path}`);
    const known = linked.get(path);
    if (known) return known;
    const file = server.file(path);
    let code = await file.text();
    for (const imported of server.game.imports.get(path) ?? [])
      code = code.replaceAll(`"${imported}"`, `"${await link(imported, [...importers, path])}"`);
    const own = URL.createObjectURL(new Blob([code], { type: file.type }));
    linked.set(path, own);
    return own;
  }
  return (url) => link(url, []);
}

async function start({ data: { game, url, blob, isModule }, ports: [port] }: MessageEvent<WorkerStart>) {
  const address = isGameUrl(url) ? url : urlOf(game.entry);
  const server = new Server(game, address, (...refusal: WorkerRefusal) => port?.postMessage(refusal));
  const link = moduleLinker(server);
  const { standIn } = standInForLocation(server, address, () => {});
  installHelpers(server, standIn, async (each, options) => import(await link(each), options));
  serveRequests(server);
  noteViolations(server);
  const script = blob ? URL.createObjectURL(new Blob([blob], { type: "text/javascript" })) : url;
  if (!isModule) return importScripts(script);
  // The game's first messages would come before its module listens.
  const early: MessageEvent[] = [];
  const hold = (event: MessageEvent) => {
    event.stopImmediatePropagation();
    early.push(new MessageEvent("message", { data: event.data, ports: [...event.ports] }));
  };
  addEventListener("message", hold);
  await import(await link(script));
  removeEventListener("message", hold);
  for (const event of early) dispatchEvent(event);
}

addEventListener(
  "message",
  (event) => {
    event.stopImmediatePropagation();
    start(event).catch(reportError);
  },
  { once: true },
);
