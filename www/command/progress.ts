// Progress on stderr, for work that turns out to be long.
import { printAside, printInPlace } from "./terminal";

const QUIET_MS = 1000;
/** A log has no cursor to take back, so it gets a line now and then. */
const LINE_EVERY_MS = 3000;

/** Returns what to call with the share done, from 0 to 1. */
export function progress(label: string): (share: number) => void {
  const { isTTY } = process.stderr;
  let [next, shown] = [performance.now() + QUIET_MS, ""];
  return (share) => {
    if (share >= 1 && shown && isTTY) printInPlace(" ".repeat(shown.length));
    if (share >= 1 || performance.now() < next) return;
    shown = `${label}: ${Math.floor(share * 100)}%`;
    (isTTY ? printInPlace : printAside)(shown);
    next = performance.now() + (isTTY ? 100 : LINE_EVERY_MS);
  };
}
