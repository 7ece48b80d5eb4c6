// A game's files, rewritten and put in one blob for the frame.
import preparerSource from "preparer-source";
import type { GameFiles, PackedGame } from "./messages";
import type { Prepared } from "./prepare";

export type ReadyGame = Pick<Prepared, "lacks" | "fitsPhones"> & { packed: PackedGame };

function prepareInWorker(files: GameFiles, entry: string, signal?: AbortSignal): Promise<Prepared> {
  const script = URL.createObjectURL(new Blob([preparerSource], { type: "text/javascript" }));
  const worker = new Worker(script);
  return new Promise<Prepared>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage([files, entry]);
  }).finally(() => {
    worker.terminate();
    URL.revokeObjectURL(script);
  });
}

export async function packGame(files: GameFiles, entry: string, signal?: AbortSignal): Promise<ReadyGame> {
  const { manifest, scripts, ...found } = await prepareInWorker(files, entry, signal);
  const served = new Map(files);
  for (const [path, code] of scripts) served.set(path, new Blob([code]));
  const ranges: PackedGame["ranges"] = new Map();
  let end = 0;
  for (const [path, { size }] of served) {
    ranges.set(path, [end, end + size]);
    end += size;
  }
  return { ...found, packed: { ...manifest, ranges, bytes: new Blob([...served.values()]) } };
}
