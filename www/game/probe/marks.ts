// What has been drawn since the last refresh. Each drawn thing is a mark: some numbers, and what drew them.
import type { Box, Recording, Series } from "../protocol";
import { stuck } from "./mishaps";
import { currentStack } from "./stack";

/** More drawing than this in one task is a loop with no end. */
const MOST_CALLS = 5_000_000;
const MOST_MARKS = 30_000;
const MOST_STACKS = 1500;

/** Marks of one style are drawn in the same way, and so may be the same thing in different frames. */
export interface Style {
  /** The same in every run. */
  key: string;
  name: string;
  /** What each of a mark's values is. */
  kinds: Series["kind"][];
  /** They are those of `BOX_KINDS`. */
  hasBoxes: boolean;
}

export interface Mark {
  style: Style;
  values: number[];
  /** The size of a whole pixel, or 0 if that is not known. */
  pixel: number;
  /** Text, and anything else that changes the picture but is no number. */
  content?: string;
  stack?: string;
  /** The browser moves it, and not the game. */
  isAnimated?: boolean;
  /** Where it is in the window. */
  box?(): Box | undefined;
}

/** What one task drew on one surface. */
export interface Pass {
  surface: object;
  marks: Mark[];
  isFromFrame: boolean;
  isWiped?: boolean;
}

/** The recorder sets these for each frame. */
export const wanted = { marks: false, stacks: false, boxes: false };
export const unseen = new Set<Recording["unseen"][number]>();

let [passes, open] = [[] as Pass[], new Map<object, Pass>()];
let [calls, count, isInFrame] = [0, 0, false];

export function beginTask(isFrame: boolean): void {
  [calls, isInFrame] = [0, isFrame];
  if (open.size > 0) open = new Map();
}

/** Every drawing call asks this first. */
export function isRecording(): boolean {
  if (++calls > MOST_CALLS) stuck();
  return wanted.marks;
}

export function addMark(surface: object, mark: Mark): void {
  if (++count > MOST_MARKS) return void unseen.add("crowd");
  if (wanted.stacks && count <= MOST_STACKS) mark.stack ??= currentStack();
  let pass = open.get(surface);
  if (!pass) {
    pass = { surface, marks: [], isFromFrame: isInFrame };
    open.set(surface, pass);
    passes.push(pass);
  }
  pass.marks.push(mark);
}

/** What is on a surface when it is cleared is never shown. */
export function wipe(surface: object): void {
  for (const pass of passes) pass.isWiped ||= pass.surface === surface && pass !== open.get(surface);
  open.get(surface)?.marks.splice(0);
}

/** A second loop, or a fast timer, draws the whole picture again. Two callbacks that each draw a part do not. */
function covers(later: Pass, earlier: Pass): boolean {
  const isAsLong = Math.abs(later.marks.length - earlier.marks.length) <= earlier.marks.length / 4;
  return later.surface === earlier.surface && isAsLong && later.marks[0]?.style === earlier.marks[0]?.style;
}

/** What a refresh would show on each surface, and how often animation frames drew it again. */
export function takeMarks(): { shown: Pass[]; redraws: number } {
  const all = passes;
  [passes, open, count] = [[], new Map(), 0];
  const covered = all.filter(
    (pass, index) => pass.isWiped || all.slice(index + 1).some((later) => covers(later, pass)),
  );
  return {
    shown: all.filter((pass) => pass.marks.length > 0 && !covered.includes(pass)),
    redraws: covered.filter(({ isFromFrame }) => isFromFrame).length,
  };
}

const styles = new Map<string, Style>();

export function styleOf(key: string, name: string, kinds: Style["kinds"]): Style {
  if (!styles.has(key)) styles.set(key, { key, name, kinds, hasBoxes: kinds === BOX_KINDS });
  return styles.get(key) as Style;
}

const NO_NUMBERS = [0, 0, 0];

/** The values of a mark that has a box: its centre; its size, angle, opacity, brightness and picture; and the numbers in its text. */
export const BOX_KINDS: Style["kinds"] = [
  "position",
  "position",
  ...Array(6).fill("look"),
  ...NO_NUMBERS.map(() => "count"),
];

/** Those of a CSS value or of a path in SVG's text. */
export const signedNumbers = (text: string): number[] => text.match(/-?\d*\.?\d+/g)?.map(Number) ?? [];

/** A score, a time or the like. A count of frames is meant to follow the display. */
export function numbersIn(text: string | undefined): number[] {
  const found = text && !/frame|fps|tick/i.test(text) && text.match(/\d+(\.\d+)?/g);
  return found ? [found[0], found[1], found.at(-1)].map((number) => Number(number ?? 0)) : NO_NUMBERS;
}

/** From a canvas's own pixels to the window. One that is off screen is taken to be copied to one of its size. */
export function inWindow(canvas: HTMLCanvasElement | OffscreenCanvas, box: Box): Box | undefined {
  const shown = [canvas, ...document.querySelectorAll("canvas")].find(
    (each): each is HTMLCanvasElement =>
      each instanceof HTMLCanvasElement && each.offsetWidth > 0 && each.width === canvas.width,
  );
  if (!shown) return undefined;
  const { left, top, width, height } = shown.getBoundingClientRect();
  const [across, down] = [width / shown.width, height / shown.height];
  return { x: left + box.x * across, y: top + box.y * down, width: box.width * across, height: box.height * down };
}

export function boxAround(xs: number[], ys: number[]): Box {
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}
