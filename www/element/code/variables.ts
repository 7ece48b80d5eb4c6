// The values that the code panel shows under the code.

import { rounded } from "../../core/dom";
import type { Cursor } from "../../core/wasm";
import type { CodeLanguage } from "../listings/choice";
import type { Player } from "../player";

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

export function variablesAt(player: Player, cursor: Cursor, language: CodeLanguage | undefined): Variable[] {
  if (cursor.name === "yours") return ownNumbers(player);
  // What the Rust asks of the machine, as in `m.step()`, is a constant in the other languages.
  const named = (name: string): string => (language === "rust" ? name : name.replace(/^m\.(\w+)\(\)$/, "$1"));
  return Object.entries(cursor.variables).map(([name, value]) => [named(name), value]);
}
