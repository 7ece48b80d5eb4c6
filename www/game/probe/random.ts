// Random numbers that are the same in every run.
import { replace } from "../patch";

/** From 0 up to 1, and always the same for the same whole number. */
export function noise(index: number): number {
  let bits = Math.imul(index ^ (index >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

let [seed, drawn] = [0, 0];
const next = (): number => noise(Math.imul(++drawn, 0x9e3779b9) + seed);

export function reseed(): void {
  seed++;
}

/** How many random numbers the game has asked for. */
export const randomCount = (): number => drawn;

export function seedRandomness(): void {
  Math.random = next;
  replace(Crypto.prototype, "getRandomValues", () => (array: ArrayBufferView) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (const index of bytes.keys()) bytes[index] = next() * 256;
    return array;
  });
  const digit = () => Math.floor(next() * 16).toString(16);
  replace(Crypto.prototype, "randomUUID", () => () => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit));
}
