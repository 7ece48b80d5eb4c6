// Asks code that runs in the simulated browser what it has seen.
import assert from "node:assert/strict";
import { simulate } from "../../dist/looplab.js";

/** What `tell(value)` was first given. An error is the only way out for text, and it holds 300 characters. */
export async function told(code, scenario = "") {
  const prelude = "const tell = (value) => { throw JSON.stringify(value); }; lab.update(0);";
  const error = await simulate(`loop=yours update=0ms ${scenario}`, { code: prelude + code }).then(
    () => assert.fail("it told nothing"),
    (e) => e,
  );
  return JSON.parse(/(?:threw|handled it:) (.*)/.exec(error.message)?.[1] ?? assert.fail(error.message));
}
