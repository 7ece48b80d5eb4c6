// Starts each of the game's workers behind a script of ours, which gives it the game's files too.
import workerSource from "frame-worker-source";
import { resolved } from "../addresses";
import type { PackedGame, Refusal } from "../messages";
import type { Server } from "./server";

export interface WorkerStart {
  game: PackedGame;
  /** The script's address, and its content if the game made it and may already have revoked that address. */
  url: string;
  blob?: Blob;
  isModule: boolean;
}

export type WorkerRefusal = [kind: Refusal, what: string];

export function serveWorkers(server: Server): void {
  const blobs = new Map<string, Blob>();
  const { createObjectURL, revokeObjectURL } = URL;
  URL.createObjectURL = (source) => {
    const url = createObjectURL(source);
    if (source instanceof Blob) blobs.set(url, source);
    return url;
  };
  URL.revokeObjectURL = (url) => {
    blobs.delete(url);
    revokeObjectURL(url);
  };
  const script = createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  window.Worker = class extends Worker {
    constructor(address: string | URL, options?: WorkerOptions) {
      super(script, { name: options?.name });
      const url = resolved(String(address), server.base)?.href ?? "";
      const start: WorkerStart = { game: server.game, url, blob: blobs.get(url), isModule: options?.type === "module" };
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<WorkerRefusal>) => server.refuse(...data);
      super.postMessage(start, [port2]);
    }
  };
}
