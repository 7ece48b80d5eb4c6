// Time and random numbers as the code sees them: the same on every computer, whatever its clock and its time zone.
import type { Host, Setup } from "./protocol";

const PARTS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];

function simulatedDate(host: Host, timeOrigin: number): unknown {
  const [Real, { prototype }] = [Date, Date];
  let isFirstRead = true;
  const now = () => {
    if (isFirstRead) host.noteDate();
    isFirstRead = false;
    return timeOrigin + Math.floor(host.performanceNow());
  };
  const parse = (text: string) => {
    if (/(Z|GMT|UTC|[+-]\d\d:?\d\d)\s*$|^[\d-]+$/.test(text)) return Real.parse(text);
    return Real.parse(/^[\d-]+T/.test(text) ? `${text}Z` : `${text} UTC`);
  };
  for (const name of PARTS.flatMap((part) => [`get${part}`, `set${part}`]))
    Reflect.set(prototype, name, Reflect.get(prototype, name.replace("et", "etUTC")));
  for (const name of Object.getOwnPropertyNames(prototype))
    if (/^to(Locale)?(Date|Time)?String$/.test(name)) Reflect.set(prototype, name, prototype.toUTCString);
  for (const name of ["getYear", "setYear"]) Reflect.deleteProperty(prototype, name);
  prototype.getTimezoneOffset = () => 0;

  function Simulated(...given: [number, number] | [unknown] | []) {
    if (!new.target) return new Real(now()).toString();
    const [first = now()] = given;
    const time = given.length > 1 ? Real.UTC(...(given as [number, number])) : first;
    return Reflect.construct(Real, [typeof time === "string" ? parse(time) : time], new.target);
  }
  prototype.constructor = Simulated;
  return Object.assign(Simulated, { prototype, now, parse, UTC: Real.UTC });
}

/** The Park-Miller generator, whose products are exact in a double. */
function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = (seed % (modulus - 1)) + 1;
  const next = () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
  // The first draws from small seeds are alike.
  for (let draw = 0; draw < 3; draw++) next();
  return next;
}

export function clocks(host: Host, { seed, timeOrigin }: Setup): object {
  Math.random = seededRandom(seed);
  return { Date: simulatedDate(host, timeOrigin), performance: { now: () => host.performanceNow(), timeOrigin } };
}
