// Five loops to mend. Each has one bug that real games have shipped.

import type { Say } from "../../../core/words";

export interface Exercise {
  id: string;
  title(t: Say): string;
  story(t: Say): string;
  code: string;
  /** The ids of checks that it must pass beside the standard six. */
  extraChecks?: string[];
}

const looping = (top: string, frame: string): string =>
  `${top}function frame(now) {\n  requestAnimationFrame(frame);\n${frame}}\nrequestAnimationFrame(frame);\n`;

const [CLOCK, LAG] = ["let last = performance.now();\n", "const step = 1 / 60;\nlet lag = 0;\n"];
const CATCHING_UP = "  last = now;\n  while (lag >= step) {\n    lab.update(step);\n    lag -= step;\n  }\n";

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
    extraChecks: ["cap"],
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
      `  lag += (now - last) / 1000;\n${CATCHING_UP}  lab.render(lag / step);\n`,
    ),
  },
];
