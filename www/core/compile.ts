// Getting a wasm file compiled wherever this runs, with a specific message for each way that fails.
import { english, type Say } from "./words";

/** A failure to start, which can be put into the reader's language. */
export class LoadError extends Error {
  override name = "LoadError";
  constructor(readonly explain: (t: Say) => string) {
    super(explain(english));
  }
}

/** By its name, because another bundle has a class of its own. */
export const isLoadError = (error: unknown): error is LoadError => error instanceof Error && error.name === "LoadError";

/** For the `catch` of a script's import. */
export const lacking = (file: string) => (): never => {
  throw new LoadError((t) => t("Could not load {0}. It belongs beside looplab.js.", file));
};

export async function compile(source: URL | Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object") {
    throw new LoadError((t) => t("This figure needs WebAssembly, which this browser has turned off or lacks."));
  }
  const body = source instanceof URL ? await download(source) : source;
  const copy = body instanceof Response ? body.clone() : body;
  try {
    // Streaming needs exactly this type. Any other falls back to the same download's bytes.
    if (!(body instanceof Response)) return await WebAssembly.compile(body);
    if (body.headers.get("content-type") === "application/wasm") return await WebAssembly.compileStreaming(body);
    return await WebAssembly.compile(await body.arrayBuffer());
  } catch (cause) {
    if (await isForbidden()) {
      throw new LoadError((t) =>
        t("This page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src."),
      );
    }
    const name = source instanceof URL ? source.href : "looplab";
    const arrived = copy instanceof Response ? await copy.arrayBuffer().catch(() => undefined) : copy;
    throw new LoadError((t) =>
      arrived?.byteLength === WASM_BYTES
        ? t("{0} is not WebAssembly that this browser can run: {1}", name, String(cause))
        : t("{0} did not arrive whole. The download was cut short, or the server has another file there.", name),
    );
  }
}

async function download(url: URL): Promise<Response | Uint8Array<ArrayBuffer>> {
  // Asked for at run time, so that bundlers for the browser never see a Node import.
  const files = url.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:fs/promises") : undefined;
  if (files) return new Uint8Array(await files.readFile(url));
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response;
  throw new LoadError((t) =>
    response
      ? t("Could not load {0}: the server answered {1}. It belongs beside looplab.js.", url.href, response.status)
      : t(
          "Could not load {0}. Check the connection, that its server allows other origins, and the page's connect-src.",
          url.href,
        ),
  );
}

/** Browsers word a policy's refusal differently, so try the smallest valid module. */
function isForbidden(): Promise<boolean> {
  const empty = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
  return WebAssembly.compile(empty).then(
    () => false,
    () => true,
  );
}

/** Shares one load among all callers. A failed load is forgotten, so the next call tries again. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let pending: Promise<T> | undefined;
  return () => {
    pending ??= load().catch((error: unknown) => {
      pending = undefined;
      throw error;
    });
    return pending;
  };
}
