// Five loops to mend. Each has one bug that real games have shipped.

import { rounded } from "../../../core/dom";
import type { Say } from "../../../core/words";
import type { CheckId } from "../../../types";
import type { Verdict } from "../../../your-loop/checks/check";
import { between, type Machine, type Trial } from "../../../your-loop/checks/trial";

/** A line of the report card. */
export type Mark = Omit<Verdict, "id"> & { id: CheckId | "cap"; title(t: Say): string };

export interface Exercise {
  id: string;
  title(t: Say): string;
  story(t: Say): string;
  code: string;
  /** A seventh check. */
  extra?: { machine: Machine; judge(trial: Trial): Mark };
}

const looping = (top: string, frame: string): string =>
  `${top}function frame(now) {\n  requestAnimationFrame(frame);\n${frame}}\nrequestAnimationFrame(frame);\n`;

const [CLOCK, LAG] = ["let last = performance.now();\n", "const step = 1 / 60;\nlet lag = 0;\n"];
const PAYING = "  last = now;\n  while (lag >= step) {\n    lab.update(step);\n    lag -= step;\n  }\n";

function capOf60(trial: Trial): Mark {
  const fpsFrom = (ms: number) => between(trial.pictures, ms, ms + 3000).length / 3;
  const [before, after] = [fpsFrom(1000), fpsFrom(10_000)];
  const isRight = (fps: number) => Math.abs(fps - 60) <= 1;
  const detail = (t: Say) => {
    const fps = rounded(before, 1);
    if (before < 59)
      return t(
        "It draws {0} frames a second. Each frame comes a little late, and that is forgotten. Keep a deadline, and move it on by one interval each frame.",
        fps,
      );
    if (!isRight(before))
      return t("It draws {0} frames a second. The cap must stay: skip the callbacks that come too early.", fps);
    if (isRight(after)) return t("It draws {0} frames a second.", fps);
    return t(
      "After a hidden tab, it draws {0} frames a second. A deadline that is far behind the clock must be brought up to it.",
      rounded(after, 1),
    );
  };
  const [ok, atMs] = [isRight(before) && isRight(after), isRight(before) ? 12_000 : 2000];
  return { id: "cap", ok, trial, atMs, detail, title: (t) => t("60 frames a second at 144 Hz") };
}

export const EXERCISES: Exercise[] = [
  {
    id: "too-fast",
    title: (t) => t("Too fast at 144 Hz"),
    story: (t) =>
      t("It was fine on the developer's laptop. A player with a 144 Hz monitor says that it is unplayably fast."),
    code: looping("", "  lab.update(1 / 60);\n  lab.render();\n"),
  },
  {
    id: "cap-of-48",
    title: (t) => t("A cap of 60 that gives 48"),
    story: (t) =>
      t(
        "To save the battery, this game is capped at 60 frames a second. On a 144 Hz display it shows 48. Keep the cap.",
      ),
    code: looping(
      `const interval = 1000 / 60;\n${CLOCK}\n`,
      "  if (now - last < interval) return;\n  const elapsed = (now - last) / 1000;\n  last = now;\n  lab.update(Math.min(elapsed, 0.1));\n  lab.render();\n",
    ),
    extra: { machine: { refresh: 144, hidden: "5s@5s", seconds: 15 }, judge: capOf60 },
  },
  {
    id: "leap",
    title: (t) => t("A leap after a hidden tab"),
    story: (t) => t("A player looks at another tab for half a minute, comes back, and has fallen through the floor."),
    code: looping(
      `${CLOCK}\n`,
      "  const elapsed = (now - last) / 1000;\n  last = now;\n  lab.update(elapsed);\n  lab.render();\n",
    ),
  },
  {
    id: "remainder",
    title: (t) => t("A dropped remainder"),
    story: (t) => t("The game's own clock loses time against a stopwatch, and by a different amount on each display."),
    code: looping(
      `${LAG}${CLOCK}\n`,
      "  lag += Math.min((now - last) / 1000, 0.25);\n  last = now;\n  if (lag >= step) {\n    lab.update(step);\n    lag = 0;\n  }\n  lab.render(lag / step);\n",
    ),
  },
  {
    id: "spiral",
    title: (t) => t("A spiral"),
    story: (t) => t("In the big battle, the frame rate does not merely drop: it falls and falls until the tab hangs."),
    code: looping(
      `${LAG}${CLOCK}\ndocument.addEventListener("visibilitychange", () => {\n  last = performance.now();\n});\n\n`,
      `  lag += (now - last) / 1000;\n${PAYING}  lab.render(lag / step);\n`,
    ),
  },
];
