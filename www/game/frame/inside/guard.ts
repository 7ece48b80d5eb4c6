// Stops a loop that never ends. In some browsers the frame shares the page's thread, so nothing outside it could.

import { define } from "../../patch";
import { GAME_LIMITS, type ProbeGlobal } from "../../protocol";
import { GUARD_NAME } from "../messages";

const TURNS_PER_LOOK = 500;
/** Before the check's watchdog gives up, since only the guard can tell the line. */
const LONGEST_TASK_MS = GAME_LIMITS.stuckMs * 0.6;

/** Returns what installs the guard. It is called first, to have the browser's own channel. */
export function loopGuard(onStuck: () => void): (probe: ProbeGlobal) => void {
  // A message comes as soon as the task ends, where a timer may be held back in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  const awaitEnd = port2.postMessage.bind(port2);
  let taskSeenAt: number | undefined;
  port1.onmessage = () => {
    taskSeenAt = undefined;
  };
  return (probe) => {
    let turnsLeft = TURNS_PER_LOOK;
    let isStuck = false;
    function look(): void {
      const now = probe.real.now();
      if (taskSeenAt === undefined) awaitEnd(0);
      taskSeenAt ??= now;
      if (!isStuck && now - taskSeenAt > LONGEST_TASK_MS) {
        isStuck = true;
        onStuck();
      }
      // From then on each turn throws, or a loop that catches errors would go on.
      if (isStuck) probe.stuck();
      turnsLeft = TURNS_PER_LOOK;
    }
    define(window, GUARD_NAME, () => --turnsLeft > 0 || look());
  };
}
