// The values that the code panel shows under the code.

import { rounded } from "../../core/dom";
import type { Cursor } from "../../core/wasm";
import type { CodeLanguage } from "../listings/choice";
import type { Player } from "../player";
import { constantsOf, gameOf } from "./source";

type Variable = [name: string, value: string];

/** The top-level variables of the visitor's code that hold a number at the cursor. */
function ownNumbers(player: Player): Variable[] {
  const [names, numbers] = player.read((stepper) => [stepper.number_names().split(" "), stepper.numbers()] as const);
  return [...numbers].flatMap((value, i): Variable[] =>
    Number.isNaN(value)
      ? []
      : [[names[i] ?? "", Math.abs(value) < 1 ? String(Number(value.toPrecision(4))) : rounded(value, 3)]],
  );
}

/** The ball, in a scene whose listing is its own game. After a tunnel, so are the values that the test was made of. */
function ballAt(player: Player, { lane, x, x_before: before, speed, has_event: hasTunnelled }: Cursor): Variable[] {
  if (gameOf(player, lane) === "stand-in") return [];
  const px = (value: number) => rounded(value, 2);
  const { front = 0, back = 0 } = constantsOf(player, lane);
  const test: Variable[] = [
    ["front", px(front)],
    ["back", px(back)],
    ["hit", "false"],
  ];
  const position: Variable = ["x", typeof before === "number" ? `${px(before)} → ${px(x)}` : px(x)];
  return [["speed", rounded(speed, 3)], position, ...(hasTunnelled ? test : [])];
}

export function variablesAt(player: Player, cursor: Cursor, language: CodeLanguage | undefined): Variable[] {
  if (cursor.name === "yours") return ownNumbers(player);
  // What the Rust asks of the machine, as in `m.step()`, is a constant in the other languages.
  const named = (name: string): string => (language === "rust" ? name : name.replace(/^m\.(\w+)\(\)$/, "$1"));
  const ofLoop = Object.entries(cursor.variables).map(([name, value]): Variable => [named(name), value]);
  return [...ofLoop, ...ballAt(player, cursor)];
}
