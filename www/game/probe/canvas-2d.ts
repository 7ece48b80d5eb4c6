// Marks from a 2D canvas, on screen or off, in that canvas's own pixels.

import { afterNew, before } from "../patch";
import type { Box } from "../protocol";
import {
  addMark,
  BOX_KINDS,
  boxAround,
  inWindow,
  isRecording,
  numbersIn,
  signedNumbers,
  styleOf,
  unseen,
  wanted,
  wipe,
} from "./marks";
import { type Paint, paintOf, watchGradients, watchPaints } from "./paint";
import { numbering, stateOf } from "./state";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** One piece of a path. Its first point stands for it, because that moves even if its bounds do not. */
interface Shape {
  name: string;
  xs: number[];
  ys: number[];
  angle: number;
}

const [canvasNumber, imageNumber] = [numbering(), numbering()];
const pathOf = stateOf<object, Shape[]>(() => []);
const DEGREES = 180 / Math.PI;
/** The bounds of a long path are those of its start. */
const MOST_POINTS = 256;
/** In pixels. What is smaller is a gauge or a sprite. */
const SMALLEST_SCREEN = 128 * 96;
const MOST_BACKDROPS = 8;
const MOST_SHAPES = 30_000;

function addPoints(shape: Shape, points: number[], matrix?: DOMMatrix): Shape {
  for (let i = 0; i + 1 < points.length && shape.xs.length < MOST_POINTS; i += 2) {
    const [x, y] = [Number(points[i]), Number(points[i + 1])];
    shape.xs.push(matrix ? matrix.a * x + matrix.c * y + matrix.e : x);
    shape.ys.push(matrix ? matrix.b * x + matrix.d * y + matrix.f : y);
  }
  return shape;
}

/** Its centre, and then its corners. */
function rectangle(name: string, [x = 0, y = 0, width = 0, height = 0]: number[], matrix?: DOMMatrix): Shape {
  const [left, top] = [Number(x), Number(y)];
  const [right, bottom] = [left + Number(width), top + Number(height)];
  const points = [(left + right) / 2, (top + bottom) / 2, left, top, right, top, right, bottom, left, bottom];
  return addPoints({ name, xs: [], ys: [], angle: 0 }, points, matrix);
}

interface Extras {
  image?: object;
  paint?: Paint;
  /** Which part of its image it shows, or how far along its dashes are. */
  picture?: number;
  text?: string;
  bounds?: Box;
}

const NO_PAINT: Paint = { brightness: 0, alpha: 1 };

/** For a method that fills, strokes or does neither. */
function painted(context: Context, method: string): Extras {
  if (method.startsWith("stroke")) return { paint: paintOf(context.strokeStyle), picture: context.lineDashOffset };
  return method.startsWith("fill") ? { paint: paintOf(context.fillStyle) } : {};
}

function mark(context: Context, shape: Shape, matrix: DOMMatrix, extras: Extras) {
  const { image, paint = NO_PAINT, picture = 0, text, bounds } = extras;
  const box = boxAround(shape.xs, shape.ys);
  const angle = (Math.atan2(matrix.b, matrix.a) + shape.angle) * DEGREES;
  const [x = 0, y = 0] = [shape.xs[0], shape.ys[0]];
  const origin = paint.origin && matrix.transformPoint(paint.origin);
  const look = [context.globalAlpha * paint.alpha * 100, paint.brightness * 100];
  const part = picture + (origin ? x - origin.x + y - origin.y : 0);
  const values = [x, y, box.width, box.height, angle, ...look, part, ...numbersIn(text)];
  if (!values.every(Number.isFinite)) return;
  const key = `${canvasNumber(context.canvas)} ${shape.name} ${image ? imageNumber(image) : ""}`;
  addMark(context, {
    style: styleOf(key, shape.name, BOX_KINDS),
    values,
    pixel: Math.hypot(matrix.a, matrix.b),
    content: text,
    box: wanted.boxes ? () => inWindow(context.canvas, bounds ?? box) : undefined,
  });
}

function isWhole({ canvas }: Context, { xs, ys }: Shape): boolean {
  const { x, y, width, height } = boxAround(xs, ys);
  return x <= 0 && y <= 0 && x + width >= canvas.width && y + height >= canvas.height;
}

function extendPath(owner: Context | Path2D, args: number[], name: string): void {
  const [path, matrix] = [pathOf(owner), owner instanceof Path2D ? undefined : owner.getTransform()];
  const [x = 0, y = 0, across = 0] = args;
  const last = path.at(-1);
  if (path.length >= MOST_SHAPES) return;
  if (name === "rect" || name === "roundRect") path.push(rectangle(name, args, matrix));
  else if (name === "arc" || name === "ellipse") {
    const down = name === "arc" ? across : (args[3] ?? 0);
    const [start = 0, end = 0] = args.slice(name === "arc" ? 3 : 5);
    path.push({ ...rectangle(name, [x - across, y - down, across * 2, down * 2], matrix), angle: start + end });
  } else if (name === "moveTo" || !last) path.push(addPoints({ name: "path", xs: [], ys: [], angle: 0 }, args, matrix));
  else addPoints(last, args.slice(0, args.length & ~1), matrix);
}

function transformed(shape: Shape, matrix: DOMMatrix): Shape {
  const points = shape.xs.flatMap((x, index) => [x, shape.ys[index] ?? 0]);
  return addPoints({ ...shape, xs: [], ys: [] }, points, matrix);
}

/** Of a path in SVG's text, only where it starts is read. */
function startPath(path: Path2D, [given]: unknown[]): void {
  if (given instanceof Path2D) addPath(path, [given]);
  else if (given) extendPath(path, signedNumbers(String(given)).slice(0, 2), "moveTo");
}

function addPath(path: Path2D, [other, matrix]: unknown[]): void {
  const shapes = other instanceof Path2D ? pathOf(other).slice(0, MOST_SHAPES - pathOf(path).length) : [];
  for (const shape of shapes) pathOf(path).push(transformed(shape, DOMMatrix.fromMatrix(matrix as DOMMatrixInit)));
}

function markPath(context: Context, [given]: unknown[], method: string): void {
  const [matrix, extras] = [context.getTransform(), painted(context, method)];
  const shapes = given instanceof Path2D ? pathOf(given).map((shape) => transformed(shape, matrix)) : pathOf(context);
  for (const shape of shapes) mark(context, shape, matrix, extras);
}

function markImage(context: Context, [image, ...numbers]: [HTMLImageElement, ...number[]]): void {
  const isPart = numbers.length === 8;
  const [x = 0, y = 0, width = image.width, height = image.height] = numbers.slice(isPart ? 4 : 0);
  const [sourceX = 0, sourceY = 0] = isPart ? numbers : [];
  const matrix = context.getTransform();
  const shape = rectangle("drawImage", [x, y, width, height], matrix);
  mark(context, shape, matrix, { image, picture: Number(sourceX) + Number(sourceY) });
}

function markText(context: Context, [given, x, y]: [unknown, number, number], name: string): void {
  const [text, matrix] = [String(given), context.getTransform()];
  const bounds = () => {
    const size = context.measureText(text);
    const [left, up] = [size.actualBoundingBoxLeft, size.actualBoundingBoxAscent];
    const [width, height] = [left + size.actualBoundingBoxRight, up + size.actualBoundingBoxDescent];
    const { xs, ys } = rectangle(name, [x - left, y - up, width, height], matrix);
    return boxAround(xs, ys);
  };
  const extras = { ...painted(context, name), text, bounds: wanted.boxes ? bounds() : undefined };
  mark(context, rectangle(name, [x, y], matrix), matrix, extras);
}

const pixelPictures = new Set<number>();

/** Pixels that stay the same are only a backdrop that the game has kept. */
function notePixels({ canvas }: Context, [image]: [ImageData?]): void {
  if (!image?.data || canvas.width * canvas.height < SMALLEST_SCREEN || unseen.has("pixels")) return;
  const pixels = new Int32Array(image.data.buffer, image.data.byteOffset, image.data.length >> 2);
  let hash = 0;
  for (let index = 0; index < pixels.length; index += 7) hash = (hash * 31 + (pixels[index] ?? 0)) | 0;
  if (pixelPictures.add(hash).size > MOST_BACKDROPS) unseen.add("pixels");
}

const PATH_METHODS = "moveTo lineTo rect roundRect arc arcTo ellipse quadraticCurveTo bezierCurveTo";

export function recordCanvas2d(): void {
  before(Path2D.prototype, PATH_METHODS, extendPath);
  before(Path2D.prototype, "addPath", addPath);
  afterNew("Path2D", startPath);
  watchPaints();
  const owners: (Context | undefined)[] = [
    CanvasRenderingContext2D.prototype,
    window.OffscreenCanvasRenderingContext2D?.prototype,
  ];
  for (const owner of owners) {
    // biome-ignore lint/suspicious/noExplicitAny: each method has arguments of its own
    const record = (names: string, observe: (context: Context, args: any, name: string) => void) =>
      before(owner, names, (context, args, name) => isRecording() && observe(context, args, name));
    before(owner, "beginPath", (context) => {
      pathOf(context).length = 0;
    });
    // Numbered from the start, so that the order is the same whatever happens after the switch.
    before(owner, "drawImage", (_, [image]) => image && imageNumber(Object(image)));
    record(PATH_METHODS, extendPath);
    watchGradients(owner);
    record("fill stroke clip", markPath);
    record("drawImage", (context, args) => args[0] && markImage(context, args));
    record("fillText strokeText", markText);
    record("fillRect strokeRect clearRect", (context, args, name) => {
      const matrix = context.getTransform();
      const shape = rectangle(name, args, matrix);
      if (name === "clearRect" && isWhole(context, shape)) wipe(context);
      mark(context, shape, matrix, painted(context, name));
    });
    record("putImageData", notePixels);
  }
}
