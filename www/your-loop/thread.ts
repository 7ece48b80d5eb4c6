// Starting looplab-worker.js on a thread of its own, in a browser or under Node.
import { LoadError } from "../core/compile";
import type { Message, Method, Request } from "./protocol";

export interface Thread {
  post<M extends Method>(request: Request<M>): void;
  /** Under Node, a thread that is not waited for lets the process end. */
  setAwaited(isAwaited: boolean): void;
  end(): void;
}

export function startThread(onMessage: (message: Message) => void, onError: (error: Error) => void): Thread {
  const script = new URL("looplab-worker.js", import.meta.url);
  const threads =
    script.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:worker_threads") : undefined;
  if (threads) {
    // The process's own flags may be ones that a worker refuses.
    const worker = new threads.Worker(script, { execArgv: [] }).on("message", onMessage).on("error", onError);
    return {
      post: (request) => worker.postMessage(request),
      setAwaited: (isAwaited) => (isAwaited ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  const refusal = new LoadError((t) =>
    t("Could not start {0}. It belongs beside looplab.js, and the page's worker-src must allow it.", script.href),
  );
  // A worker's own script must be of the page's origin, but it may import one from any.
  const importer = new Blob([`importScripts(${JSON.stringify(script.href)})`], { type: "text/javascript" });
  const address = script.origin === location.origin ? script.href : URL.createObjectURL(importer);
  try {
    const worker = new Worker(address);
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = (event) => {
      event.preventDefault();
      onError(refusal);
    };
    return { post: (request) => worker.postMessage(request), setAwaited() {}, end: () => worker.terminate() };
  } catch {
    throw refusal;
  }
}
