// Follows each drawn thing from frame to frame.
import { align } from "./alignment";
import type { Mark, Style } from "./marks";

/** After a longer wait, it is not known how far the game has gone. It may be any of these, in frames, or all the way. */
const LONG_WAIT_MS = 120;
const CLAMPS = [0, 1, 2, 3, 6, 15];
const FRAME_MS = 1000 / 60;
/** A thing that is this far from where it was, and from where it was going, may be another. */
const MISS = 10;
/** A layer is lost if its things are missed in this share of their frames. One of them is then followed only if it is missed seldom. */
const LOST_SHARE = 0.5;
const FRAMES_A_MISS = 20;
/** A change this large, as from one edge to the other, is not expected to be repeated until it has been. */
const JUMP = 50;

export class Track {
  /** For each frame in which it changed: that frame's place in its layer, and then its values. */
  readonly changes: number[] = [];
  /** The place of the last frame that drew it. */
  lastFrame = 0;
  stack?: string;
  /** Its moves that were the browser's, less those that were the game's. */
  animatedMoves = 0;
  /** The frames in which it was not where it was looked for. */
  misses = 0;
  /** Whether its position has ever changed. */
  hasMoved = false;
  /** Its values in the frame before the last, and whether it is expected to go on as it did since. */
  #before?: number[];
  #goesOn = false;

  /** `place` counts among those of its group, which were of its style and size when they came. */
  constructor(
    public mark: Mark,
    readonly firstFrame: number,
    readonly group: string,
    readonly place: number,
  ) {}

  get isSeldomMissed(): boolean {
    return (this.misses + 1) * FRAMES_A_MISS <= this.frames;
  }

  get frames(): number {
    return this.lastFrame - this.firstFrame + 1;
  }

  /** Where it will be after some frames, if it goes on as it did. */
  expected(frames: number): number[] {
    const [before, { values }] = [this.#before ?? [], this.mark];
    return this.#goesOn ? values.map((value, index) => value + (value - (before[index] ?? 0)) * frames) : values;
  }

  /** A move across a hitch says nothing of its speed, so it is then expected to go on as it did before. */
  follow(mark: Mark, frame: number, isAfterHitch: boolean): void {
    const [last, next] = [this.mark.values, isAfterHitch ? this.expected(1) : undefined];
    /** How far a value is from where it was, or from where it was going. */
    const surprise = (index: number) => {
      const [now = 0, was = 0, before = was] = [mark.values[index], last[index], this.#before?.[index]];
      return Math.min(Math.abs(now - was), Math.abs(now - was * 2 + before));
    };
    if (surprise(0) > MISS || surprise(1) > MISS) this.misses++;
    const hasChanged = mark.values.some((value, index) => value !== last[index]);
    if (hasChanged || this.changes.length === 0) this.changes.push(frame, ...mark.values);
    this.#goesOn = hasChanged && mark.values.every((_, index) => surprise(index) <= JUMP);
    this.#before = next ? mark.values.map((value, index) => value - (next[index] ?? 0) + (last[index] ?? 0)) : last;
    this.hasMoved ||= mark.values[0] !== last[0] || mark.values[1] !== last[1];
    this.mark = mark;
    this.lastFrame = frame;
    this.stack ||= mark.stack;
    if (hasChanged) this.animatedMoves += mark.isAnimated ? 1 : -1;
  }
}

/** The things of one style. */
export class Layer {
  /** When each frame that drew any of them was shown. */
  readonly times: number[] = [];
  /** When their surface was drawn without any of them. */
  readonly absentMs: number[] = [];
  /** In the order in which they came. */
  readonly tracks: Track[] = [];
  readonly groups = new Map<string, Track[]>();
  alive: Track[] = [];

  constructor(
    readonly style: Style,
    readonly surface: object,
  ) {}

  get misses(): number {
    return this.tracks.reduce((sum, { misses }) => sum + misses, 0);
  }

  /** Most of it is somewhere else in each frame, as rain that is drawn at random is. Mistaken for things, it would seem to go by frame. */
  get isLost(): boolean {
    return this.misses > this.tracks.reduce((sum, { frames }) => sum + frames, 0) * LOST_SHARE;
  }

  addFrame(atMs: number, marks: Mark[]): void {
    const [waitMs, values] = [atMs - (this.times.at(-1) ?? atMs), marks.map((mark) => mark.values)];
    const guess = (frames: number) =>
      align(
        this.alive.map((track) => track.expected(frames)),
        values,
      );
    const guesses = (waitMs > LONG_WAIT_MS ? [...CLAMPS, waitMs / FRAME_MS] : [1]).map(guess);
    const { origins } = guesses.reduce((best, next) => (next.cost < best.cost ? next : best));
    const lastWaitMs = (this.times.at(-1) ?? 0) - (this.times.at(-2) ?? 0);
    const isAfterHitch = waitMs > Math.max(LONG_WAIT_MS, lastWaitMs * 2);
    const frame = this.times.push(atMs) - 1;
    this.alive = marks.map((mark, index) => {
      const track = this.alive[origins[index] ?? -1] ?? this.#newTrack(mark, frame);
      track.follow(mark, frame, isAfterHitch);
      return track;
    });
  }

  #newTrack(mark: Mark, frame: number): Track {
    const group = this.style.hasBoxes ? mark.values.slice(2, 4).map(Math.round).join() : "";
    const members = this.groups.get(group) ?? [];
    const track = new Track(mark, frame, group, members.length);
    this.groups.set(group, members);
    members.push(track);
    this.tracks.push(track);
    return track;
  }
}
