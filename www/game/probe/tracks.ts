// Follows each drawn thing from frame to frame.
import { align } from "./alignment";
import type { Mark, Style } from "./marks";

/** After a longer wait things may be anywhere, so nearness says nothing. */
const LONG_WAIT_MS = 120;

export class Track {
  /** For each frame in which it changed: that frame's place in its layer, and then its values. */
  readonly changes: number[] = [];
  /** The place of the last frame that drew it. */
  lastFrame = 0;
  stack?: string;
  isAnimated = false;
  #before?: number[];

  constructor(public mark: Mark) {}

  /** Where it will be if it goes on as it did. */
  get expected(): number[] {
    const before = this.#before;
    return before ? this.mark.values.map((value, index) => value * 2 - (before[index] ?? 0)) : this.mark.values;
  }

  follow(mark: Mark, frame: number): void {
    const last = this.mark.values;
    const hasMoved = mark.values.some((value, index) => value !== last[index]);
    if (hasMoved || this.changes.length === 0) this.changes.push(frame, ...mark.values);
    // A jump, as from one edge to the other, is not going to be repeated.
    const isJump = mark.values.some((value, index) => Math.abs(value - (last[index] ?? 0)) > 50);
    this.#before = hasMoved && !isJump ? last : undefined;
    this.mark = mark;
    this.lastFrame = frame;
    this.stack ||= mark.stack;
    this.isAnimated ||= mark.isAnimated === true;
  }
}

/** The things of one style. */
export class Layer {
  /** When each frame that drew any of them was shown. */
  readonly times: number[] = [];
  /** In the order in which they came. */
  readonly tracks: Track[] = [];
  alive: Track[] = [];

  constructor(readonly style: Style) {}

  addFrame(atMs: number, marks: Mark[]): void {
    const keepsOrder = marks.length === this.alive.length && atMs - (this.times.at(-1) ?? 0) > LONG_WAIT_MS;
    const expected = this.alive.map((track) => track.expected);
    const origins = keepsOrder
      ? [...marks.keys()]
      : align(
          expected,
          marks.map(({ values }) => values),
        );
    const frame = this.times.push(atMs) - 1;
    this.alive = marks.map((mark, index) => {
      let track = this.alive[origins[index] ?? -1];
      if (!track) {
        track = new Track(mark);
        this.tracks.push(track);
      }
      track.follow(mark, frame);
      return track;
    });
  }
}
