// Getting a capture's bytes to the reader. The core's own tests hold the formats.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { readCapture } from "../../dist/looplab.js";
import { presentMon, steady } from "../helpers/captures.mjs";
import { looplab } from "../helpers/command.mjs";
import { scratch } from "../helpers/scratch.mjs";

const refused = (source, message) => assert.rejects(readCapture(source), { name: "CaptureError", message });
/** Even packed, it is several slices long. */
const LONG = presentMon(steady(40_000, 16));

test("readCapture takes text, bytes or a Blob, and rejects with a CaptureError", async () => {
  const bytes = new TextEncoder().encode("x16\n17\n");
  for (const source of ["16\n17", bytes.subarray(1), bytes.slice(1).buffer, new Blob(["16\n17"])]) {
    assert.deepEqual((await readCapture(source)).frameMs, [16, 17]);
  }
  for (const source of ["", undefined, 5]) await assert.rejects(readCapture(source), { name: "CaptureError" });
  await assert.rejects(readCapture("16", { unit: "hours" }), { name: "CaptureError", message: /unit: "hours"/ });
});

test("a gzipped capture reads as the plain one does", async () => {
  const trace = readFileSync("tests/fixtures/captures/chrome_trace.json");
  for (const plain of [trace, LONG, Buffer.from("\ufeff16\n17", "utf16le")]) {
    const [expected, packed] = [await readCapture(plain), gzipSync(plain)];
    assert.deepEqual(await readCapture(packed), expected);
    assert.deepEqual(await readCapture(new Blob([packed])), expected);
  }
});

test("a gzip that is cut or damaged is refused as that, and never read in part", async () => {
  const packed = gzipSync(LONG);
  for (const end of [2, 20, packed.length >> 1, -1]) await refused(packed.subarray(0, end), /damaged, cut short/);
  for (const place of [2, 40, packed.length >> 1, -6])
    await refused(packed.with(place, packed.at(place) ^ 0xff), /damaged, cut short/);
  const nonsense = gzipSync(new Uint8Array(1 << 20));
  await refused(nonsense.with(-6, nonsense.at(-6) ^ 0xff), /damaged, cut short/);
});

test("a gzip that states a size over the limit is refused before any of it is unpacked", async () => {
  const packed = gzipSync("16\n".repeat(1 << 20), { level: 0 });
  packed.writeUInt32LE(3e9, packed.length - 4);
  const options = { onProgress: () => assert.fail("it was unpacked") };
  await assert.rejects(readCapture(packed, options), { name: "CaptureError", message: /over 2 GB.*cut short/ });
});

test("a gzip whose stated size has wrapped at 4 GB is refused before any of it is read", async () => {
  const block = deflateRawSync(Buffer.alloc(1 << 22, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const empty = gzipSync("");
  // These blocks come to 4 GB exactly, so the size is stated as that of an empty file.
  const packed = Buffer.concat([empty.subarray(0, 10), ...Array(1 << 10).fill(block), empty.subarray(10)]);
  const options = { onProgress: () => assert.fail("it was read") };
  await assert.rejects(readCapture(packed, options), { name: "CaptureError", message: /unpacks to over 2 GB/ });
});

test("a large gzip within the limit is read", async () => {
  const packed = gzipSync(`16\n${" ".repeat(3 << 20)}\n17`, { level: 0 });
  assert.deepEqual((await readCapture(packed)).frameMs, [16, 17]);
});

test("a file that can be read in two ways is refused with the options and the flags for each", async (t) => {
  await assert.rejects(readCapture("60, 60, 50"), { choices: [{ unit: "fps" }, { unit: "ms" }] });
  assert.deepEqual((await readCapture("50, 40", { unit: "fps" })).frameMs, [20, 25]);
  const file = scratch(t).write("rates.txt", "60, 60, 59");
  assert.match(looplab(".", "run", "--capture", file).stderr, /Add --unit fps or --unit ms\./);
  assert.match(looplab(".", "run", "--capture", file, "--unit", "fps").stdout, /mean 16\.761 ms/);
});

test("what is wrong inside a gzip is named", async () => {
  await refused(gzipSync(""), /empty/);
  await refused(gzipSync(gzipSync("16\n17")), /more than once/);
  await refused(gzipSync(new Uint8Array(1 << 20)), /binary/);
  // The refusal does not wait for the end of a long file, or it would find this one cut short.
  await refused(gzipSync(new Uint8Array(1 << 26)).subarray(0, -1), /binary/);
});

test("reading tells its progress and can be cancelled, packed or not", async () => {
  for (const source of [LONG, gzipSync(LONG)]) {
    const shares = [];
    await readCapture(source, { onProgress: (share) => shares.push(share) });
    assert.deepEqual([shares.length > 1, shares.at(-1)], [true, 1]);
    const reading = new AbortController();
    const options = { signal: reading.signal, onProgress: () => reading.abort() };
    await assert.rejects(readCapture(source, options), { name: "AbortError" });
  }
});
