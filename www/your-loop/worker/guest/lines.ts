// Follows the code from line to line, through the calls that instrument.ts put into it.
import type { Hooks, Host } from "./protocol";

/** Past this many in one callback, only the lines that call `lab` can be stepped to. */
const MOST_TRACED = 300;
/** A prime, so that it does not always fall on the same line of a loop. */
const HEARTBEAT_EVERY = 127;

export interface LineTracer {
  hooks: Pick<Hooks, "__at" | "__watch">;
  current(): number;
  /** Returns the line of a call to `lab`, which is recorded with the call. */
  beforeCall(): number;
  endCallback(): void;
}

export function lineTracer(host: Host, isTraced: boolean): LineTracer {
  const visited: Record<number, boolean> = {};
  let readers: (() => unknown)[] = [];
  let [line, steps, traced, isPending, told] = [0, 0, 0, false, ""];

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
    if (numbers.join() !== told) host.traceNumbers(...numbers);
    told = numbers.join();
  };
  /** A line is recorded once it has had its effect, which is known when the next begins. */
  const finishLine = () => {
    if (!isPending) return;
    isPending = false;
    tellNumbers();
    host.traceLine(line);
  };
  const at = (next: number, value?: unknown) => {
    if (isTraced && (next !== line || !isPending)) {
      finishLine();
      isPending = traced++ < MOST_TRACED;
    }
    line = next;
    if (!visited[next] || ++steps % HEARTBEAT_EVERY === 0) host.heartbeat(next, !visited[next]);
    visited[next] = true;
    return value;
  };

  return {
    hooks: {
      __at: at,
      __watch(...given) {
        readers = given;
      },
    },
    current: () => line,
    beforeCall() {
      isPending = false;
      if (isTraced) tellNumbers();
      return line;
    },
    endCallback() {
      finishLine();
      // Each callback tells them anew, so that the numbers at any line are found close by.
      [traced, told] = [0, ""];
    },
  };
}
