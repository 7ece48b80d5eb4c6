import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { readlink } from "node:fs/promises";
import { get } from "node:http";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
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

test("a download that is cut off leaves no file open", {
  skip: !existsSync("/proc/self/fd") && "needs /proc",
}, async (t) => {
  const server = spawn(process.execPath, ["dist/cli.js", "--port", "0"]);
  t.after(() => server.kill());
  const [site] = /http:\S+/.exec(await once(server.stdout, "data"));
  for (const encoding of ["gzip", "gzip", "identity"]) {
    const request = get(`${site}looplab-standalone.js`, { headers: { "accept-encoding": encoding }, agent: false });
    await once(request, "response");
    request.destroy();
  }
  const folder = `/proc/${server.pid}/fd`;
  const isServed = (name) =>
    readlink(`${folder}/${name}`).then(
      (path) => path.endsWith("standalone.js"),
      () => false,
    );
  for (let tries = 0; (await Promise.all(readdirSync(folder).map(isServed))).includes(true); tries++) {
    assert.ok(tries < 200, "the file is still open");
    await setTimeout(50);
  }
});
