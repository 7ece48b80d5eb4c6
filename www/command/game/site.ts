// Where the browser finds a game: at its own address, or in a folder that is served for as long as the check lasts.
import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { lookup } from "mrmime";
import { grouped } from "../../core/dom";
import { GAME_LIMITS } from "../../game/protocol";

export interface GameSite {
  url: URL;
  /** The paths of the game's files that have been read. */
  files: Set<string>;
  /** What the reader calls the file at an address. */
  nameOf(url: URL): string;
  /** Aborted if the game loads more than it may, or source that needs a build. */
  signal?: AbortSignal;
  close(): void;
}

const isAddress = (target: string): boolean => /^(https?:\/\/|(localhost|127\.0\.0\.1):\d+)/i.test(target);
const isPage = (name: string): boolean => /\.html?$/i.test(name);
const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

export const isGame = (target: string): boolean =>
  isAddress(target) || isPage(target) || /\.zip$/i.test(target) || isFolder(target);

const tooLarge = (what: string) =>
  new Error(
    `${what} more than ${GAME_LIMITS.bytes / 1e6} MB or ${grouped(GAME_LIMITS.files)} files, which is the limit for a game.`,
  );

const unbuilt = (file: string) =>
  new Error(
    `The page loads ${basename(file)}, which a browser cannot run. Check the built game, or the address of its development server.`,
  );

/** Packages and hidden folders are not counted, since a game loads little of them. */
function refuseIfTooLarge(folder: string): void {
  let [bytes, files] = [0, 0];
  for (const folders = [folder]; folders.length > 0; ) {
    const parent = folders.pop() ?? "";
    for (const entry of readdirSync(parent, { withFileTypes: true })) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(join(parent, entry.name));
      else if (entry.isFile()) bytes += statSync(join(parent, entry.name)).size;
      if (bytes > GAME_LIMITS.bytes || ++files > GAME_LIMITS.files) throw tooLarge(`The folder "${folder}" has`);
    }
  }
}

function pageOf(folder: string): string {
  const pages = readdirSync(folder).filter(isPage);
  const page = pages.find((name) => /^index\./i.test(name)) ?? (pages.length === 1 ? pages[0] : undefined);
  if (page) return page;
  const built = ["dist", "build", "public", "www"].find((name) => existsSync(join(folder, name, "index.html")));
  const example = built ?? pages[0];
  throw new Error(
    example
      ? `"${folder}" has no index.html. Name the game's page or folder, as in: looplab check ${join(folder, example)}`
      : `"${folder}" has no page of a game. Name an HTML file, or the script that starts a loop.`,
  );
}

export const listen = (server: Server): Promise<string> =>
  new Promise((resolve, reject) =>
    server
      .once("error", reject)
      .listen(0, "127.0.0.1", () => resolve(`127.0.0.1:${(server.address() as AddressInfo).port}`)),
  );

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The real path of what is asked for, unless that is hidden, or a link leads out of the folder. */
function fileIn(root: string, path: string): string | undefined {
  const asked = join(root, path);
  if (path.includes("\0") || /[\\/]\.(?!pnpm[\\/])/.test(path) || !existsSync(asked)) return undefined;
  const file = realpathSync(
    isFolder(asked) && existsSync(join(asked, "index.html")) ? join(asked, "index.html") : asked,
  );
  return file.startsWith(join(root, sep)) && statSync(file).isFile() ? file : undefined;
}

/** Unity names its compressed files like `game.wasm.br`, and expects the browser to unpack them. */
function headersOf(file: string, content: Buffer): Record<string, string> {
  const [, name = file, packing] = /^(.+\.(?:js|wasm|data|json))\.(gz|br)$/.exec(file) ?? [];
  const type = lookup(name) ?? "application/octet-stream";
  return {
    "content-type": type.startsWith("text/") && isUtf8(content) ? `${type}; charset=utf-8` : type,
    "cache-control": "max-age=3600",
    ...(packing && { "content-encoding": packing === "gz" ? "gzip" : "br" }),
  };
}

async function serveFolder(folder: string, page: string): Promise<GameSite> {
  const [root, files, refusal] = [realpathSync(folder), new Set<string>(), new AbortController()];

  let bytes = 0;
  const server = createServer((request, response) => {
    const file = request.headers.host === host && fileIn(root, decoded(request.url?.split("?")[0] ?? ""));
    if (!file) return void response.writeHead(404).end();
    if (!files.has(file)) bytes += statSync(file).size;
    if (files.add(file).size > GAME_LIMITS.files || bytes > GAME_LIMITS.bytes)
      refusal.abort(tooLarge("The page loads"));
    if (/\.(ts|tsx|jsx|vue|svelte)$/.test(file) && request.headers["sec-fetch-dest"] === "script")
      refusal.abort(unbuilt(file));
    if (refusal.signal.aborted) return void response.writeHead(413).end();
    readFile(file).then(
      (content) => response.writeHead(200, headersOf(file, content)).end(content),
      () => response.writeHead(403).end(),
    );
  });
  const host = await listen(server);
  const url = new URL(`http://${host}/${page.split(sep).map(encodeURIComponent).join("/")}`);
  return {
    url,
    files,
    nameOf: (other) => (other.origin === url.origin ? join(folder, decoded(other.pathname)) : other.href),
    signal: refusal.signal,
    close: () => void server.close().closeAllConnections(),
  };
}

/** A page's game is in the page's own folder, or in `root` if it reaches above that. */
export async function siteOf(target: string, root?: string): Promise<GameSite> {
  if (root !== undefined) {
    const page = relative(root, target);
    if (!isPage(target) || !existsSync(target) || page.startsWith(`..${sep}`) || isAbsolute(page))
      throw new Error(`--root: "${target}" is not an HTML file inside "${root}".`);
    return serveFolder(root, page);
  }
  if (isAddress(target)) {
    const address = /^http/i.test(target) ? target : `http://${target}`;
    if (!URL.canParse(address)) throw new Error(`"${target}" is not the address of a page.`);
    const url = new URL(address);
    const nameOf = (other: URL) =>
      other.origin === url.origin ? decoded(other.pathname).slice(1) || "index.html" : other.href;
    return { url, files: new Set(), nameOf, close() {} };
  }
  if (!existsSync(target)) throw new Error(`There is no file "${target}".`);
  if (!isFolder(target) && !isPage(target)) throw new Error(`Unzip "${target}", and check the game's folder.`);
  if (!isFolder(target)) return serveFolder(dirname(target), basename(target));
  refuseIfTooLarge(target);
  return serveFolder(target, pageOf(target));
}
