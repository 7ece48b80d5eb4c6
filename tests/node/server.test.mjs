import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { serveByCommand } from "../helpers/command.mjs";

test("the command's server lends only a figure's files to other origins, and outlasts bad requests", async (t) => {
  const site = await serveByCommand(t);
  for (const range of ["500-100", "-5", "99999999-", "a-b", "0-1,5-9"]) {
    const response = await fetch(`${site}looplab.js`, { headers: { range: `bytes=${range}` } });
    assert.equal(await response.text(), readFileSync("dist/looplab.js", "utf8"));
  }
  for (const path of ["%", "%00", "looplab.js/x", "lessons/%ff"])
    assert.equal((await fetch(site + path)).status, 404, path);
  const allowed = async (file) => (await fetch(site + file)).headers.get("access-control-allow-origin");
  assert.deepEqual(await Promise.all(["looplab.wasm", "looplab-zh.js", "cli.js", ""].map(allowed)), [
    "*",
    "*",
    null,
    null,
  ]);
});
