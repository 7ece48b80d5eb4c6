// The first script in the game's frame. It is sent the game, becomes the game's page, and answers for the probe.
import { PROBE_NAME, type ProbeGlobal, type Recording, type Viewport } from "../../protocol";
import { urlOf } from "../addresses";
import type { FrameMessage, Question, Start } from "../messages";
import { servedHtml, serveElements } from "./elements";
import { loopGuard } from "./guard";
import { installHelpers, standInForLocation } from "./location";
import { picture } from "./picture";
import { noteViolations, serveRequests } from "./requests";
import { Server } from "./server";
import { installStandIns } from "./stand-ins";
import { serveWorkers } from "./workers";

const DOCTYPE = /^(\s|<!--[\s\S]*?-->|<\?[^>]*>)*<!doctype[^>]*>/i;
const SIZE_POLL_MS = 4;

const probe = (): ProbeGlobal => Reflect.get(window, PROBE_NAME);

/** A frame in a process of its own learns its size a moment after it starts. */
async function sized({ width }: Viewport): Promise<void> {
  while (Math.abs(innerWidth - width) > 2) await new Promise((resolve) => setTimeout(resolve, SIZE_POLL_MS));
}

/** Returns what writes the game's page. */
function install(server: Server, probeSource: string, tell: (message: FrameMessage) => void): () => void {
  const { game } = server;
  const write = document.write.bind(document);
  const address = urlOf(game.entry);
  const doctype = DOCTYPE.exec(game.html)?.[0] ?? "";
  // It removes every listener, so it goes before all that adds one.
  document.open();
  const imports = JSON.stringify({ imports: server.importMap() }).replaceAll("<", "\\u003c");
  write(`${doctype}<base href="${game.base}"><script type="importmap">${imports}</script>`);
  const place = standInForLocation(server, address, (url) => {
    probe().leave(url === address ? "" : url);
    tell({ is: "left", what: url });
  });
  addEventListener("pagehide", ({ isTrusted }) => isTrusted && tell({ is: "gone", what: "" }));
  addEventListener("error", ({ message }) => tell({ is: "thrown", what: server.named(message) }));
  installHelpers(server, place.standIn, (url, options) => probe().awaitLoad(import(server.served(url), options), url));
  installStandIns(place, address);
  serveRequests(server);
  serveElements(server);
  serveWorkers(server);
  noteViolations(server);
  const guard = loopGuard(() => tell({ is: "stuck", what: "" }));
  // The probe goes outside these, so that it sees the game's own addresses, which are the same in every run.
  new Function(probeSource)();
  guard(probe());
  return () => {
    write(servedHtml(server, game.html.slice(doctype.length)));
    document.close();
  };
}

/** A script that does not parse is known only by its blob URL. */
function nameFiles({ series, errors, stuckAt = [] }: Recording, server: Server): void {
  for (const error of errors) error.message = server.named(error.message);
  for (const frame of [...stuckAt, ...[...series, ...errors].flatMap(({ stack }) => stack)])
    frame.url = server.named(frame.url);
}

async function start({ data, ports: [port] }: MessageEvent<Start>): Promise<void> {
  if (!port) return;
  const tell: (message: FrameMessage) => void = port.postMessage.bind(port);
  const server = new Server(data.game, data.game.base, (is, what) => tell({ is, what }));
  port.onmessage = async ({ data: question }: MessageEvent<Question>) => {
    const { id, name, args } = question;
    try {
      const value = await (name === "picture" ? picture(...args) : Reflect.apply(probe()[name], probe(), args));
      if (name === "recording") nameFiles(value, server);
      tell({ is: "answer", id, value });
    } catch (error) {
      tell({ is: "failure", id, message: String(error) });
    }
  };
  await sized(data.viewport);
  const writePage = install(server, data.probeSource, tell);
  tell({ is: "ready" });
  writePage();
}

addEventListener("message", start, { once: true });
