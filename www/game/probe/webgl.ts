// Marks from WebGL: the uniforms and the vertices that a game sends. The drawing itself is left out unless it will be seen.

import { before, replace } from "../patch";
import type { Box } from "../protocol";
import { now } from "./clock";
import { addMark, boxAround, inWindow, isRecording, type Style, styleOf, wanted } from "./marks";
import { painting } from "./painting";
import { numbering, stateOf } from "./state";

type Gl = WebGLRenderingContext | WebGL2RenderingContext;

/** Where the floats are in each vertex of a buffer, in floats. */
interface Layout {
  stride: number;
  columns: number[];
}

/** What a context was last given. */
interface Bindings {
  buffer?: object;
  framebuffer?: object;
  layout?: Layout;
  projection?: number[];
  /** A quad then has four vertices, and otherwise six. */
  isIndexed?: boolean;
}

const [ARRAY_BUFFER, UNIFORM_BUFFER, FLOAT] = [0x8892, 0x8a11, 0x1406];
const VECTORS: Layout = { stride: 4, columns: [0, 1, 2, 3] };
const MOST_COLUMNS = 16;
/** Of an upload with more rows, only those that have ever changed are marks. */
const MOST_ROWS = 4096;
/** What a game draws into a new framebuffer may be a texture that it keeps. */
const BAKING_MS = 100;

const programNumber = numbering();
const uniforms = new WeakMap<object, { name: string; program: number }>();
const contextOf = stateOf<Gl, Bindings>(() => ({}));
const bufferOf = stateOf<object, { layout?: Layout; last?: Int32Array; changed: Set<number> }>(() => ({
  changed: new Set(),
}));
const firstDrawnMs = stateOf(now);

const finite = (value = 0): number => (Number.isFinite(value) && Math.abs(value) < 1e12 ? value : 0);
const positions = (count: number): Style["kinds"] => Array(count).fill("position");

/** A small box about a point in clip space. */
function aroundClipPoint({ canvas }: Gl, x: number, y: number): Box | undefined {
  const size = canvas.height / 8;
  const [left, top] = [((1 + x) * canvas.width - size) / 2, ((1 - y) * canvas.height - size) / 2];
  return inWindow(canvas, { x: left, y: top, width: size, height: size });
}

/** Only a matrix whose name says that it places a model can be found on the screen. */
function placeOf(gl: Gl, name: string, matrix: number[]): Box | undefined {
  const { projection } = contextOf(gl);
  if (matrix.length !== 16 || !projection || !/model_?view|mv/i.test(name)) return undefined;
  const { x, y, w } = new DOMMatrix(projection).transformPoint({ x: matrix[12], y: matrix[13], z: matrix[14] });
  return w > 0 ? aroundClipPoint(gl, x / w, y / w) : undefined;
}

function markUniform(gl: Gl, [location, ...args]: unknown[], method: string): void {
  const uniform = uniforms.get(location as object);
  if (!uniform) return;
  const [, side = 1, isList] = /(\d)f(v?)$/.exec(method) ?? [];
  const isMatrix = method.includes("Matrix");
  const width = Number(side) ** (isMatrix ? 2 : 1);
  const [list, from = 0, length = 0] = (isList ? args.slice(isMatrix ? 1 : 0) : [args]) as [number[], number, number];
  const end = Math.min(length > 0 ? from + length : list.length, from + width * 64);
  const isProjection = width === 16 && /proj|^u?_?p_?mat/i.test(uniform.name);
  if (!isRecording() && !isProjection) return;
  // A matrix turns and scales a thing by all but its last column.
  const firstPlace = isMatrix ? width - Number(side) : width === 1 ? 1 : 0;
  const kinds = positions(width).fill("look", 0, firstPlace);
  const style = styleOf(`${uniform.program} ${uniform.name}`, uniform.name, kinds);
  for (let start = from; start < end; start += width) {
    const values = kinds.map((_, column) => finite(Math.fround(list[start + column] ?? 0)));
    if (isProjection) contextOf(gl).projection = values;
    const box = wanted.boxes ? () => placeOf(gl, uniform.name, values) : undefined;
    if (wanted.marks) addMark(gl, { style, values, pixel: 0, box });
  }
}

function floatsOf(data: ArrayBufferView | ArrayBuffer, from = 0, length = 0): Float32Array {
  const view = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
  const size = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const start = view.byteOffset + from * size;
  const count = Math.floor((length > 0 ? length * size : view.byteLength - from * size) / 4);
  return start % 4 === 0 ? new Float32Array(view.buffer, start, count) : new Float32Array();
}

/** A level's walls may be sent again in every frame, with the few things that move. */
function rowsOf(buffer: object, floats: Float32Array, stride: number): number[] {
  const count = Math.floor(floats.length / stride);
  if (count <= MOST_ROWS) return [...Array(count).keys()];
  const state = bufferOf(buffer);
  const bits = new Int32Array(floats.buffer, floats.byteOffset, floats.length);
  const last = state.last?.length === bits.length ? state.last : bits.slice();
  for (let index = 0; index < bits.length; index++)
    if (bits[index] !== last[index]) state.changed.add(Math.floor(index / stride));
  last.set(bits);
  state.last = last;
  return [...state.changed].filter((row) => row < count).sort((a, b) => a - b);
}

/** Engines for 2D games send quads, in pixels or in clip space. */
function quadAt(gl: Gl, quad: number[][]): Box | undefined {
  const [xs, ys] = [0, 1].map((column) => quad.map((values) => values[column] ?? 0)) as [number[], number[]];
  const box = boxAround(xs, ys);
  if ([...xs, ...ys].every((value) => Math.abs(value) <= 1.5))
    return aroundClipPoint(gl, box.x + box.width / 2, box.y + box.height / 2);
  return box.width >= 2 && box.height >= 2 ? inWindow(gl.canvas, box) : undefined;
}

function markUpload(gl: Gl, args: unknown[], method: string): void {
  const [target, data] = [args[0], args[method === "bufferData" ? 1 : 2]];
  const { buffer = gl, layout: usual } = contextOf(gl);
  const layout = target === UNIFORM_BUFFER ? VECTORS : target === ARRAY_BUFFER && (bufferOf(buffer).layout ?? usual);
  if (!layout || !data || typeof data !== "object") return;
  const floats = floatsOf(data as ArrayBuffer, ...(args.slice(3) as number[]));
  const isVertices = layout !== VECTORS;
  const key = isVertices ? `${layout.stride} ${layout.columns}` : `block ${floats.length}`;
  const style = styleOf(key, method, positions(layout.columns.length));
  const rows = rowsOf(isVertices ? buffer : style, floats, layout.stride).map((row) =>
    layout.columns.map((column) => finite(floats[row * layout.stride + column])),
  );
  for (const [row, values] of rows.entries()) {
    const quad = (size: number) => rows.slice(row - (row % size), row - (row % size) + size);
    const box = wanted.boxes && isVertices ? () => quadAt(gl, quad(contextOf(gl).isIndexed ? 4 : 6)) : undefined;
    addMark(gl, { style, values, pixel: 0, box });
  }
}

function noteAttribute(gl: Gl, [, size = 0, type, , bytes = 0, offset = 0]: number[]): void {
  const context = contextOf(gl);
  const stride = bytes / 4 || size;
  if (type !== FLOAT || !context.buffer || !Number.isInteger(stride)) return;
  const buffer = bufferOf(context.buffer);
  const known = buffer.layout?.stride === stride ? buffer.layout.columns : [];
  const added = Array.from({ length: size }, (_, index) => (Math.floor(offset / 4) + index) % stride);
  const columns = [...new Set([...known, ...added])].sort((a, b) => a - b).slice(0, MOST_COLUMNS);
  context.layout = buffer.layout = { stride, columns };
}

function skipDrawing<Owner extends object>(owner: Owner | undefined, names: string, glOf: (self: Owner) => Gl): void {
  const isPainted = ({ framebuffer }: { framebuffer?: object }) =>
    painting.isNow || (painting.isEver && !!framebuffer && now() - firstDrawnMs(framebuffer) < BAKING_MS);
  replace(
    owner,
    names,
    (original) =>
      function (...args) {
        if (isPainted(contextOf(glOf(this)))) original.apply(this, args);
      },
  );
}

const extensions = new WeakSet<object>();
const EXTENSION_DRAWS =
  "drawArraysInstancedANGLE drawElementsInstancedANGLE multiDrawArraysWEBGL multiDrawElementsWEBGL";
const UNIFORMS = [1, 2, 3, 4].flatMap((size) => [`uniform${size}f`, `uniform${size}fv`, `uniformMatrix${size}fv`]);
const DRAWS =
  "clear drawArrays drawElements drawArraysInstanced drawElementsInstanced drawRangeElements blitFramebuffer";

function record(owner: Gl | undefined): void {
  replace(
    owner,
    "getUniformLocation",
    (original) =>
      function (program, name) {
        const location = original.call(this, program, name);
        if (location) uniforms.set(location, { name, program: programNumber(program) });
        return location;
      },
  );
  before(owner, UNIFORMS.join(" "), markUniform);
  before(owner, "vertexAttribPointer", noteAttribute);
  before(owner, "bindBuffer", (gl, [target, buffer]) => {
    if (target === ARRAY_BUFFER) contextOf(gl).buffer = buffer ?? undefined;
  });
  before(owner, "bindFramebuffer", (gl, [, framebuffer]) => {
    contextOf(gl).framebuffer = framebuffer ?? undefined;
  });
  before(owner, "bufferData bufferSubData", (gl, args, method) => isRecording() && markUpload(gl, args, method));
  skipDrawing(owner, DRAWS, (gl) => gl);
  before(owner, "drawElements", (gl) => {
    contextOf(gl).isIndexed = true;
  });
  replace(
    owner,
    "getExtension",
    (original) =>
      function (name) {
        // With this one, shaders are ready after some real time, which differs from run to run.
        const extension = name === "KHR_parallel_shader_compile" ? null : original.call(this, name);
        if (extension && !extensions.has(extension)) skipDrawing(extension, EXTENSION_DRAWS, () => this);
        if (extension) extensions.add(extension);
        return extension;
      },
  );
}

export function recordWebGl(): void {
  record(window.WebGLRenderingContext?.prototype);
  record(window.WebGL2RenderingContext?.prototype);
  replace(
    HTMLCanvasElement.prototype,
    "getContext",
    (original) =>
      function (type, options) {
        // A picture is taken after the frame, and a check has no graphics card.
        const kept = { ...options, preserveDrawingBuffer: true, failIfMajorPerformanceCaveat: false };
        return original.call(this, type, /webgl/.test(type) ? kept : options);
      },
  );
}
