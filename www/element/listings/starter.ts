// A loop's JavaScript as a start for the visitor's own, with `lab` in place of the game.

import { english, type Say } from "../../core/words";
import { linesOf } from "./listing";
import { filledIn, type Line, textOf } from "./template";

export function starterOf(loop: string, t: Say = english): string {
  const forLab = (line: Line): Line => {
    if (line.code.endsWith("= 1 / 60;"))
      return { code: line.code.replace("1 / 60", "lab.step"), comment: t("1 / 60 unless the tick rate is changed") };
    const code = line.code.replace("render(lag)", "render(1 + lag / step)").replace(/\b(update|render)\(/, "lab.$&");
    return { ...line, code };
  };
  const lines = filledIn(linesOf(loop, "js"), { maxSteps: null }, t);
  return `${textOf(lines.filter(({ code }) => !code.includes("readInput")).map(forLab))}\n`;
}
