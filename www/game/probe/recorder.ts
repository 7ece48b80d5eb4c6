// Keeps what each refresh shows, from just before the switch.

import { afterNew, before } from "../patch";
import type { Box, Recording, Script } from "../protocol";
import { now } from "./clock";
import { markElements } from "./elements";
import { type Mark, type Pass, takeMarks, unseen, wanted } from "./marks";
import { mishaps } from "./mishaps";
import { painting } from "./painting";
import { randomCount } from "./random";
import { pickIds, seriesOf, styleKeyOf, tracksOf } from "./series";
import { stage } from "./stage";
import { Layer } from "./tracks";

const HEAD_START_MS = 200;
const GONE_MS = 60;
const STACKS_EVERY = 8;

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

function digested(digest: number, { values, content = "" }: Pick<Mark, "values" | "content">): number {
  let mixed = digest;
  for (const value of values) {
    float[0] = value;
    mixed = Math.imul(mixed ^ (bits[0] ?? 0), 0x01000193) ^ (mixed >>> 15);
  }
  for (let index = 0; index < content.length; index++) mixed = Math.imul(mixed ^ content.charCodeAt(index), 0x01000193);
  return mixed;
}

function lossOf({ tracks, misses, times }: Layer): Recording["lost"][number] {
  const digest = tracks.reduce((sum, { changes }) => digested(sum, { values: changes }), 0);
  return { digest, misses, frames: times.length };
}

/** What comes from these is on the real clock. */
export function watchUnseen(): void {
  afterNew("Worker", (worker) => worker.addEventListener("message", () => wanted.marks && unseen.add("worker")));
  afterNew("WebSocket", (socket) => socket.addEventListener("message", () => wanted.marks && unseen.add("socket")));
  before(HTMLCanvasElement.prototype, "transferControlToOffscreen", () => unseen.add("worker"));
}

export class Recorder {
  readonly #layers = new Map<string, Layer>();
  readonly #drawnMs: number[] = [];
  readonly #redrawnMs: number[] = [];
  readonly #digests: number[] = [];
  #frames = 0;
  #randomFrames = 0;
  #randomNumbers = 0;
  #randomCount = 0;

  constructor(readonly script: Script) {
    wanted.boxes = script.paintsFromMs !== undefined;
  }

  /** Takes what has been drawn for the refresh at this moment. */
  refresh(refreshMs: number, animations: Animation[]): void {
    const atMs = refreshMs - this.script.switchMs;
    if (wanted.marks) {
      markElements(animations);
      const { shown, redraws } = takeMarks();
      if (shown.length > 0) this.#addFrame(atMs, shown);
      this.#redrawnMs.push(...Array(redraws).fill(atMs));
    }
    wanted.marks = atMs >= -HEAD_START_MS;
    // Two frames in a row, for a game that draws in every other.
    wanted.stacks = wanted.marks && this.script.tracesLines && this.#frames++ % STACKS_EVERY < 2;
    this.#randomCount = randomCount();
  }

  #addFrame(atMs: number, passes: Pass[]): void {
    let digest = this.#digests.at(-1) ?? 0;
    const byLayer = new Map<Layer, Mark[]>();
    for (const { surface, marks } of passes)
      for (const mark of marks) {
        digest = digested(digest, mark);
        const layer = this.#layerOf(mark.style, surface);
        if (!byLayer.get(layer)?.push(mark)) byLayer.set(layer, [mark]);
      }
    this.#drawnMs.push(atMs);
    this.#digests.push(digest);
    if (randomCount() > this.#randomCount) this.#randomFrames++;
    this.#randomNumbers += randomCount() - this.#randomCount;
    for (const layer of this.#layers.values()) {
      const marks = byLayer.get(layer);
      if (marks) layer.addFrame(atMs, marks);
      else if (passes.some(({ surface }) => surface === layer.surface)) layer.absentMs.push(atMs);
    }
  }

  #layerOf(style: Mark["style"], surface: object): Layer {
    if (!this.#layers.has(style.key)) this.#layers.set(style.key, new Layer(style, surface));
    return this.#layers.get(style.key) as Layer;
  }

  recording(ids = pickIds(this.#layers.values())): Recording {
    const sinceSwitch = <T extends { atMs: number }>(event: T): T => ({
      ...event,
      atMs: event.atMs - this.script.switchMs,
    });
    return {
      series: ids.flatMap(
        (id) => seriesOf(this.#layers.get(styleKeyOf(id)), id, this.#drawnMs, now() - this.script.switchMs) ?? [],
      ),
      digests: this.#digests,
      drawnMs: this.#drawnMs,
      redrawnMs: this.#redrawnMs,
      randomShare: this.#randomFrames / Math.max(this.#drawnMs.length, 1),
      randomNumbers: this.#randomNumbers,
      lost: [...this.#layers.values()].filter((layer) => layer.isLost).map(lossOf),
      unseen: [...unseen],
      stage: stage(),
      needsPainting: painting.wasMissed,
      errors: mishaps.errors.map(sinceSwitch),
      left: mishaps.left && sinceSwitch(mishaps.left),
      stuckAt: mishaps.stuckAt,
    };
  }

  outlines(ids: string[]): Box[] {
    const boxes = ids.flatMap((id) => {
      const layer = this.#layers.get(styleKeyOf(id));
      // Its things are gone if others have been drawn since.
      if (!layer || (this.#drawnMs.at(-1) ?? 0) - (layer.times.at(-1) ?? 0) > GONE_MS) return [];
      return tracksOf(layer, id).flatMap((track) => (layer.alive.includes(track) && track.mark.box?.()) || []);
    });
    return [...new Map(boxes.map((box) => [JSON.stringify(box), box])).values()];
  }
}
