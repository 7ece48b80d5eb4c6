// Follows each drawn thing from frame to frame.
import { align } from "./alignment";
import type { Mark, Style } from "./marks";

/** After a longer wait, it is not known how far the game has gone. It may be any of these, in frames, or all the way. */
const LONG_WAIT_MS = 120;
const CLAMPS = [0, 1, 2, 3, 6, 15];
const FRAME_MS = 1000 / 60;
/** A thing that is this far from where it was, and from where it was going, may be another. */
const MISS = 10;
const HOPPING_SHARE = 0.75;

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
  /** Its moves across, and those in which it took over another's place, both on the screen and in the order. */
  moves = 0;
  hops = 0;
  #before?: number[];

  /** Whether its position has ever changed. */
  hasMoved = false;

  /** `place` counts among those of its group, which were of its style and size when they came. */
  constructor(
    public mark: Mark,
    readonly firstFrame: number,
    readonly group: string,
    readonly place: number,
  ) {}

  /** It is a look that passes along strips which stand still, as a raycaster's walls do, and no thing. */
  get isHopping(): boolean {
    return this.hops > this.moves * HOPPING_SHARE;
  }

  get frames(): number {
    return this.lastFrame - this.firstFrame + 1;
  }

  /** Where it will be after some frames, if it goes on as it did. */
  expected(frames: number): number[] {
    const [before, { values }] = [this.#before, this.mark];
    return before ? values.map((value, index) => value + (value - (before[index] ?? 0)) * frames) : values;
  }

  follow(mark: Mark, frame: number): void {
    const last = this.mark.values;
    const isMissed = (index: number) => {
      const [now = 0, was = 0, before = was] = [mark.values[index], last[index], this.#before?.[index]];
      return Math.min(Math.abs(now - was), Math.abs(now - was * 2 + before)) > MISS;
    };
    if (isMissed(0) || isMissed(1)) this.misses++;
    const hasChanged = mark.values.some((value, index) => value !== last[index]);
    if (hasChanged || this.changes.length === 0) this.changes.push(frame, ...mark.values);
    // A jump, as from one edge to the other, is not going to be repeated.
    const isJump = mark.values.some((value, index) => Math.abs(value - (last[index] ?? 0)) > 50);
    this.#before = hasChanged && !isJump ? last : undefined;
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

  addFrame(atMs: number, marks: Mark[]): void {
    const [waitMs, values] = [atMs - (this.times.at(-1) ?? atMs), marks.map((mark) => mark.values)];
    const guess = (frames: number) =>
      align(
        this.alive.map((track) => track.expected(frames)),
        values,
      );
    const guesses = (waitMs > LONG_WAIT_MS ? [...CLAMPS, waitMs / FRAME_MS] : [1]).map(guess);
    const { origins } = guesses.reduce((best, next) => (next.cost < best.cost ? next : best));
    const frame = this.times.push(atMs) - 1;
    const taken = new Set(this.alive.map(({ mark }) => mark.values[0]));
    this.alive = marks.map((mark, index) => {
      const track = this.alive[origins[index] ?? -1] ?? this.#newTrack(mark, frame);
      if (mark.values[0] !== track.mark.values[0]) {
        track.moves++;
        if (origins[index] !== index && taken.has(mark.values[0])) track.hops++;
      }
      track.follow(mark, frame);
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
