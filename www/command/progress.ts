// Progress on stderr, for work that turns out to be long.

const QUIET_MS = 1000;
/** A log has no cursor to take back, so it gets a line now and then. */
const LINE_EVERY_MS = 3000;

/** Returns what to call with the share done, from 0 to 1. */
export function progress(label: string): (share: number) => void {
  const { stderr } = process;
  let [next, shown] = [performance.now() + QUIET_MS, ""];
  return (share) => {
    if (share >= 1 && shown && stderr.isTTY) stderr.write(`\r${" ".repeat(shown.length)}\r`);
    if (share >= 1 || performance.now() < next) return;
    shown = `${label}: ${Math.floor(share * 100)}%`;
    stderr.write(stderr.isTTY ? `\r${shown}` : `${shown}\n`);
    next = performance.now() + (stderr.isTTY ? 100 : LINE_EVERY_MS);
  };
}
