// Decodes pictures, so that they can be compared.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { GifReader } from "omggif";

await initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));

export const sizeOf = (png) => [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];

/** Four bytes for each pixel of a PNG. */
export function pixelsOf(png) {
  const [, width, height] = sizeOf(png);
  const size = `width="${width}" height="${height}"`;
  const image = `<image ${size} image-rendering="optimizeSpeed" href="data:image/png;base64,${png.toString("base64")}"/>`;
  return new Resvg(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${image}</svg>`).render().pixels;
}

/** Plays a GIF to its last picture. */
export function played(bytes) {
  const gif = new GifReader(bytes);
  const last = new Uint8Array(gif.width * gif.height * 4);
  const delays = Array.from({ length: gif.numFrames() }, (_, i) => {
    gif.decodeAndBlitFrameRGBA(i, last);
    return gif.frameInfo(i).delay * 10;
  });
  return { gif, last, playsMs: delays.slice(0, -1).reduce((sum, each) => sum + each, 0), delays };
}

export const shareUnlike = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 40).length / a.length;
