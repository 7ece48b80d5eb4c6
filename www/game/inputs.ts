// Reads and checks the input that a person gives: the names of keys, and a file of recorded play.
import type { Say } from "../core/words";
import { GameError } from "./failure";
import { KEYS } from "./keys";
import { GAME_LIMITS, type Input, type PlayedInputs } from "./protocol";

const MOST_INPUTS = 50_000;
const VIEWPORT_PX = { least: 200, most: 4096 };

/** A key's code, from that code in any case, or from its letter, digit or direction. */
export function keyCode(name: string, t: Say): string {
  const wanted = ["", "Key", "Digit", "Arrow"].map((prefix) => (prefix + name).toLowerCase());
  const code = [...KEYS.keys()].find((known) => wanted.includes(known.toLowerCase()));
  if (code) return code;
  throw new GameError(t('"{0}" is not a key. Use a code such as KeyG, Digit1, Space, Enter or ArrowUp.', name));
}

const isWithin = (value: unknown, least: number, most: number): boolean =>
  typeof value === "number" && value >= least && value <= most;

function isInput(input: Partial<Record<string, unknown>> | null): boolean {
  const isOptional = (name: string, type: string) => [type, "undefined"].includes(typeof input?.[name]);
  if (!isWithin(input?.atMs, 0, GAME_LIMITS.inputMs)) return false;
  if (/^key(down|up)$/.test(`${input?.type}`)) return typeof input?.code === "string" && isOptional("key", "string");
  return (
    /^pointer(down|up|move)$/.test(`${input?.type}`) && ["x", "y", "button"].every((name) => isOptional(name, "number"))
  );
}

export function readInputs(text: string, t: Say): PlayedInputs {
  let file: Partial<PlayedInputs> | null;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new GameError(t("The recorded input is not JSON: {0}", (error as Error).message));
  }
  const { version, viewport, inputs } = file ?? {};
  if (version !== 1 || !Array.isArray(inputs))
    throw new GameError(t("This is not recorded input of version 1. Save it from the page Your game."));
  const { least, most } = VIEWPORT_PX;
  if (
    !viewport ||
    ![viewport.width, viewport.height].every((size) => Number.isInteger(size) && isWithin(size, least, most))
  )
    throw new GameError(
      t("The recorded input needs a viewport with a width and a height from {0} to {1}.", least, most),
    );
  if (inputs.length > MOST_INPUTS) throw new GameError(t("The recording has over {0} inputs.", MOST_INPUTS));
  const wrong = (inputs as unknown[]).findIndex((input) => !isInput(input as never));
  if (wrong >= 0)
    throw new GameError(
      t(
        "Input {0} of the recording is no key or pointer event in the first {1} s.",
        wrong + 1,
        GAME_LIMITS.inputMs / 1000,
      ),
    );
  const inOrder: Input[] = inputs.toSorted((a, b) => a.atMs - b.atMs);
  return { version, viewport: { width: viewport.width, height: viewport.height }, inputs: inOrder };
}
