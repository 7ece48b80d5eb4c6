// Follows the code from line to line, through the calls that instrument.ts put into it.
import { LINES_A_SOURCE } from "../../protocol";
import type { Host } from "./host";

/** Past this many in one callback, only the lines that call `lab` can be stepped to. */
const MOST_TRACED = 300;
/** A prime, so that it does not always fall on the same line of a loop. */
const PULSE_EVERY = 127;

export interface Lines {
  hooks: object;
  place(): number;
  /** Returns the place of a call to `lab`, which is recorded with the call. */
  beforeCall(): number;
  endCallback(): void;
}

export function lines(host: Host, isTraced: boolean): Lines {
  const visited: Record<number, boolean> = {};
  let readers: (() => unknown)[] = [];
  let [place, steps, traced, isPending, told] = [0, 0, 0, false, ""];

  const read = (reader: () => unknown) => {
    try {
      const value = reader();
      return typeof value === "number" ? value : Number.NaN;
    } catch {
      // Its declaration has not run yet.
      return Number.NaN;
    }
  };
  const tellNumbers = () => {
    const numbers = readers.map(read);
    if (numbers.join() !== told) host.numbers(...numbers);
    told = numbers.join();
  };
  /** A line is recorded once it has had its effect, which is known when the next begins. */
  const finishLine = () => {
    if (!isPending) return;
    isPending = false;
    tellNumbers();
    host.line(place);
  };
  const at = (next: number, value?: unknown) => {
    if (isTraced && (next !== place || !isPending)) {
      finishLine();
      isPending = next < LINES_A_SOURCE && traced++ < MOST_TRACED;
    }
    place = next;
    if (!visited[next] || ++steps % PULSE_EVERY === 0) host.pulse(next, visited[next] ? 0 : 1);
    visited[next] = true;
    return value;
  };

  return {
    hooks: {
      __at: at,
      __watch(...given: (() => unknown)[]) {
        readers = given;
      },
    },
    place: () => place,
    beforeCall() {
      isPending = false;
      if (isTraced) tellNumbers();
      return place;
    },
    endCallback() {
      finishLine();
      // Each callback tells them anew, so that the numbers at any line are found close by.
      [traced, told] = [0, ""];
    },
  };
}
