// Two rearrangements of a finished wasm that change nothing but how well it gzips.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

const CODE_SECTION = 10;
/** Functions are compared by their runs of this many bytes. */
const RUN = 6;
/** How many bytes back a likeness counts for about a third. */
const MEMORY = 3000;

/**
 * Each import's name ends in a hash, which gzip cannot shrink. A count of the same length does as well.
 * @param {string} wasm
 * @param {string} glue
 */
export function numberImports(wasm, glue) {
  const names = importsOf(readFileSync(wasm)).map(({ name }) => name);
  for (const file of [wasm, glue]) {
    let bytes = readFileSync(file, "latin1");
    for (const [i, name] of names.entries()) {
      const numbered = name.replace(/^(__wbg_.*)[0-9a-f]{16}$/, (_, stem) => stem + String(i).padStart(16, "0"));
      bytes = bytes.replaceAll(name, numbered);
    }
    writeFileSync(file, bytes, "latin1");
  }
}

/**
 * Names the functions of a wasm that has no names, so that sorting by name puts alike ones together.
 * Gzip looks back only 32 KB, and codes near matches shorter.
 * @param {string} wasm
 */
export function nameByLikeness(wasm) {
  const bytes = readFileSync(wasm);
  const imported = importsOf(bytes).filter(({ kind }) => kind === "function").length;
  const ranks = ranksByLikeness(bodiesOf(bytes));
  const names = ranks.flatMap((rank, i) => [...leb(imported + i), ...sized([...Buffer.from(String(1e6 + rank))])]);
  const section = [...sized([...Buffer.from("name")]), 1, ...sized([...leb(ranks.length), ...names])];
  appendFileSync(wasm, Uint8Array.from([0, ...sized(section)]));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
const importsOf = (bytes) => WebAssembly.Module.imports(new WebAssembly.Module(bytes));

/** @type {(value: number) => number[]} */
const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >> 7)]);

/** @param {number[]} bytes */
const sized = (bytes) => [...leb(bytes.length), ...bytes];

/** @param {Buffer} bytes */
function bodiesOf(bytes) {
  let at = 8;
  /** @returns {number} */
  const number = () => {
    const byte = bytes.readUInt8(at++);
    return byte < 128 ? byte : (byte & 127) + number() * 128;
  };
  const piece = () => {
    const length = number();
    at += length;
    return bytes.toString("latin1", at - length, at);
  };
  while (number() !== CODE_SECTION) piece();
  number();
  return Array.from({ length: number() }, piece);
}

/**
 * Each next function is the one that has most in common with those just placed.
 * @param {string[]} bodies
 */
function ranksByLikeness(bodies) {
  const functions = bodies.map((body) => {
    const runs = new Set(Array.from(body.slice(RUN - 1), (_, i) => body.slice(i, i + RUN)));
    return { length: body.length, runs, likeness: 0, rank: 0 };
  });
  /** @type {Map<string, { holders: typeof functions, lastAt: number }>} */
  const byRun = new Map();
  for (const each of functions) {
    for (const run of each.runs) {
      const entry = byRun.get(run) ?? { holders: [], lastAt: Number.NEGATIVE_INFINITY };
      entry.holders.push(each);
      byRun.set(run, entry);
    }
  }
  const left = new Set(functions);
  for (let position = 0; left.size > 0; ) {
    const next = [...left].reduce((best, each) => (each.likeness > best.likeness ? each : best));
    left.delete(next);
    next.rank = functions.length - left.size;
    position += next.length;
    for (const each of left) each.likeness *= Math.exp(-next.length / MEMORY);
    for (const entry of [...next.runs].flatMap((run) => byRun.get(run) ?? [])) {
      const refreshed = 1 - Math.exp((entry.lastAt - position) / MEMORY);
      entry.lastAt = position;
      for (const holder of entry.holders) holder.likeness += refreshed / (holder.runs.size + 30);
    }
  }
  return functions.map(({ rank }) => rank);
}
