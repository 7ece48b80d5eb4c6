import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import compression from "@polka/compression";
import sirv from "sirv";

const USUAL_PORT = 8080;
/** What a figure on another origin fetches. */
const FIGURE_FILE = /^\/looplab[\w-]*\.(js|wasm)(\?|$)/;

/** sirv only pipes a file, which then stays open if its download is cut off, and ends the process if it cannot be read. */
function tie(file: Readable, socket: Socket): void {
  const close = () => file.destroy();
  socket.once("close", close);
  file.once("close", () => socket.off("close", close)).on("error", () => socket.destroy());
}

/** Serves the site on loopback, and returns its address. With no port given, a taken one gives way to any free one. */
export function serve(port: number | undefined): Promise<string> {
  const folder = fileURLToPath(new URL(".", import.meta.url));
  const files = sirv(folder, { dev: true });
  const compress = compression({ mimes: /text|javascript|json|xml|wasm/ });
  const server = createServer((request, response) => {
    // Nothing here is fetched in parts, a range of compressed bytes would be wrong, and a backward one throws in sirv.
    delete request.headers.range;
    response.once("pipe", (file) => tie(file, request.socket));
    if (FIGURE_FILE.test(request.url ?? "")) response.setHeader("access-control-allow-origin", "*");
    // A page's addresses are relative, so a folder must be asked for with its slash.
    const [, path, name, query = ""] = /^([^?]*\/([\w-]+))(\?.*)?$/.exec(request.url ?? "") ?? [];
    if (name && existsSync(`${folder}${path}/index.html`))
      response.writeHead(302, { location: `${name}/${query}` }).end();
    else compress(request, response, () => files(request, response));
  });
  return new Promise((resolve, reject) => {
    server.on("listening", () => resolve(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`));
    server.once("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EADDRINUSE" && port === undefined) server.once("error", reject).listen(0, "127.0.0.1");
      else
        reject(new Error(`Cannot listen on port ${port ?? USUAL_PORT} (${error.code}). Choose another with --port.`));
    });
    server.listen(port ?? USUAL_PORT, "127.0.0.1");
  });
}
