// The package, installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { engineGames } from "../games/engines.mjs";
import { open, seek, serve, verdicts } from "../helpers/browser.mjs";
import { writeGame } from "../helpers/games.mjs";
import { SOUND } from "../helpers/loops.mjs";
import { scratch } from "../helpers/scratch.mjs";

const sh = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

function install(t, source, env = {}) {
  const app = scratch(t);
  app.write("package.json", '{ "type": "module" }');
  const options = { cwd: app.folder, stdio: "pipe", env: { ...process.env, ...env } };
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], options);
  return app;
}

function installTarball(t) {
  const { folder } = scratch(t);
  return install(
    t,
    join(folder, sh(".", "npm", "pack", "--ignore-scripts", "--pack-destination", folder).trim().split("\n").at(-1)),
  );
}

async function assertShowsTunnel(t, url, selector) {
  const page = await open(t, url);
  await page.waitForFunction(() => customElements.get("loop-lab"));
  await seek(page.locator(selector), 1300);
  assert.ok((await verdicts(page.locator(selector))).includes("Went through the wall"));
  return page;
}

async function assertServes(t, { folder }) {
  // Node alone on PATH: an installed package needs no Rust.
  const bare = scratch(t).folder;
  symlinkSync(process.execPath, join(bare, "node"));
  const server = spawn(join(folder, "node_modules/.bin/looplab"), ["--port", "0"], { env: { PATH: bare } });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line);
  await assertShowsTunnel(t, url, "#first");
  for (const file of ["", "looplab.js", "looplab.wasm", "pictures/en/spiral.svg"]) {
    const response = await fetch(url + file, { headers: { "accept-encoding": "gzip" } });
    assert.equal(response.headers.get("content-encoding"), "gzip", file);
    assert.deepEqual(
      Buffer.from(await response.arrayBuffer()),
      readFileSync(`${folder}/node_modules/looplab/dist/${file || "index.html"}`),
    );
  }
  assert.equal((await fetch(`${url}lessons/spiral?lang=en`)).url, `${url}lessons/spiral/?lang=en`);
}

test("the tarball", async (t) => {
  const app = installTarball(t);
  const looplab = (...args) => spawnSync("node_modules/.bin/looplab", args, { cwd: app.folder, encoding: "utf8" });

  await t.test("serves the working page", (t) => assertServes(t, app));

  await t.test("imports under Node, with types", () => {
    const program = `import { lessons, renderSvg, simulate, type Report } from "looplab";
      const report: Report = await simulate((await lessons())[0]?.scenario);
      console.log(report.lanes[1]?.tunnels, (await renderSvg(report.scenario)).slice(0, 4));
      // @ts-expect-error: the types are real, so a wrong field is caught
      report.nothing;
      export const seek = () => document.querySelector("loop-lab")?.seek(1);`;
    app.write("use.ts", program);
    sh(
      app.folder,
      resolve("node_modules/.bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "use.ts",
    );
    assert.equal(sh(app.folder, "node", "use.js"), "1 <svg\n");
  });

  await t.test("runs scenarios and draws posters", () => {
    assert.match(looplab("run", "lesson=hiccup").stdout, /^tunnels +0 +1 +0 +0$/m);
    assert.equal(JSON.parse(looplab("run", "loop=capped", "fps=40", "--json").stdout).lanes[0].frames, 400);
    assert.equal(looplab("render", "lesson=hiccup", "--out", "poster.svg").status, 0);
    assert.equal(readFileSync(join(app.folder, "poster.svg"), "utf8"), looplab("render", "lesson=hiccup").stdout);
    assert.equal(looplab("render", "lesson=hiccup", "--out", "poster.png").status, 0);
    assert.equal(readFileSync(join(app.folder, "poster.png"), "latin1").slice(1, 4), "PNG");
    assert.equal(looplab("--version").stdout.trim(), JSON.parse(readFileSync("package.json")).version);
    assert.match(looplab("--help").stdout, /looplab run KEY=VALUE/);
  });

  await t.test("checks a loop that must be bundled", () => {
    app.write("loop.js", SOUND);
    app.write("loop.check.ts", 'import "./loop.js";');
    assert.match(looplab("check", "loop.check.ts", "--skip", "speed,smooth").stdout, /^4 of 4 checks hold/m);
  });

  await t.test("checks a whole game, as the manual's recipe for CI does", () => {
    mkdirSync(join(app.folder, "dist"));
    writeGame(join(app.folder, "dist"), engineGames[0]);
    const { status, stdout } = looplab("check", "dist", "--offline");
    assert.deepEqual([status, /^5 of 5 checks hold/m.test(stdout)], [0, true], stdout);
  });

  await t.test("fails with a reason and a non-zero exit", () => {
    for (const [args, words] of [
      [["run", "tick=0"], /tick: "0" is out of range/],
      [["walk"], /"walk" is not a command/],
      [["run", "--jsno"], /--jsno/],
      [["svg"], /"svg" is not a command. Use .*render/],
      [["render", "--json"], /--json does not go with render/],
      [["render", "--theme", "blue"], /"blue"/],
      [["--port", "http"], /--port: "http"/],
    ]) {
      const { status, stdout, stderr } = looplab(...args);
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, words);
    }
  });

  await t.test("works in a Vite app, built and in development", async (t) => {
    app.write(
      "index.html",
      '<!doctype html><script type="module" src="/main.js"></script><loop-lab lesson="hiccup"></loop-lab>',
    );
    app.write(
      "main.js",
      'import { checkLoop, renderSvg } from "looplab"; Object.assign(globalThis, { checkLoop, renderSvg });',
    );
    const config = { root: app.folder, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } };
    await build(config);
    const development = await (await createServer(config)).listen();
    t.after(() => development.close());
    for (const url of [
      (await serve(t, {}, { folder: join(app.folder, "dist") })).url,
      development.resolvedUrls.local[0],
    ]) {
      const page = await assertShowsTunnel(t, url, "loop-lab");
      assert.match(await page.evaluate("renderSvg()"), /^<svg/);
      assert.equal((await page.evaluate((code) => checkLoop(code), SOUND)).ok, true);
    }
  });
});

/**
 * A git repository of the source as it stands, and of the compiled cores. Compiling them again would take minutes.
 * The build uses one only if its hash of the Rust source matches, so a file that git leaves out is still noticed.
 */
function repositoryWithCores(t) {
  const { folder } = scratch(t);
  const source = sh(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  const cores = readdirSync("build")
    .map((name) => `build/${name}`)
    .filter((core) => existsSync(`${core}/source.sha256`));
  for (const path of [...source.filter(existsSync), ...cores]) cpSync(path, join(folder, path), { recursive: true });
  const settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"].flatMap((each) => [
    "-c",
    each,
  ]);
  for (const args of [["init"], ["add", "--force", "."], ["commit", "--message", "Test"]])
    sh(folder, "git", ...settings, ...args);
  return `git+${pathToFileURL(folder)}`;
}

test("installed from a git URL", async (t) => {
  const app = install(t, repositoryWithCores(t), { LOOPLAB_SITE: "https://example.org/lab" });

  await t.test("it builds itself and serves the working page", (t) => assertServes(t, app));

  await t.test("the site's public address is a build option", () => {
    const html = readFileSync(join(app.folder, "node_modules/looplab/dist/zh/lessons/spiral/index.html"), "utf8");
    assert.match(html, /"og:image" content="https:\/\/example.org\/lab\/pictures\/[^"]+\.png"/);
    assert.match(html, /"og:url" content="https:\/\/example.org\/lab\/zh\/lessons\/spiral\/"/);
    assert.match(html, /<script type="module" src="\.\./);
  });
});

test("a bad public address is refused", () => {
  const env = { ...process.env, LOOPLAB_SITE: "example.org" };
  const { stderr } = spawnSync(process.execPath, ["scripts/task.mjs", "build"], { env, encoding: "utf8" });
  assert.match(stderr, /"example.org" is not a site's address/);
});
