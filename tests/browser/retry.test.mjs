// Each part that is fetched late, when its download fails and when it is slow.
import assert from "node:assert/strict";
import { test } from "node:test";
import { leave, open, post, report, SCRIPT, seek, serve, until } from "../helpers/browser.mjs";
import { SOUND } from "../helpers/loops.mjs";

/** Routes on which each of `files` fails until it is taken out of `down`. */
function outage(files) {
  const down = new Set(files);
  const route = (file) => (_, response, next) => (down.has(file) ? response.writeHead(503).end() : next());
  return { down, routes: Object.fromEntries(files.map((file) => [`/${file}`, route(file)])) };
}

/** Waits for each file in turn to be named in `place`, brings it back, and tries again. */
async function mendInTurn(place, down) {
  for (const file of [...down]) {
    const alert = place.getByRole("alert").filter({ hasText: file });
    await alert.waitFor();
    down.delete(file);
    await alert.getByRole("button", { name: "Try again" }).click();
  }
}

test("a figure offers to try each failed download again, and then runs", async (t) => {
  const engine = outage(["looplab-code-runner.js", "looplab-quickjs.wasm", "looplab-worker.js", "looplab-panel.js"]);
  const tag = `<loop-lab loop="yours" update="1ms" render="2ms" panels="stage code" paused>
    <script type="text/looplab">${SOUND}</script></loop-lab>`;
  const { page, figure } = await post(t, SCRIPT + tag, engine);
  await assert.rejects(report(figure), /looplab-code-runner\.js/);
  await mendInTurn(figure, engine.down);
  await figure.getByRole("button", { name: "Forward: Line" }).waitFor();
  await seek(figure, 1010);
  await until(() => figure.evaluate((element) => !element.seeking));
  assert.equal((await report(figure)).lanes[0].frames, 61);
  assert.deepEqual(await figure.locator(".message:not(:empty)").allInnerTexts(), []);
  await leave(page);

  const notes = outage(["looplab-direction.js"]);
  const noted = await post(t, `${SCRIPT}<loop-lab paused><loop-note at="0s">First</loop-note></loop-lab>`, notes);
  await report(noted.figure);
  await mendInTurn(noted.figure, notes.down);
  await until(() => noted.requests.filter((path) => path.includes("direction")).length > 1);
  await noted.figure.evaluate((element) => element.firstElementChild.setAttribute("at", "never"));
  await noted.figure.getByRole("alert").getByText("never").waitFor();
});

test("Your loop offers to try the engine again, for its card and its figure at once", async (t) => {
  const { down, routes } = outage(["looplab-quickjs.wasm"]);
  const page = await open(t, `${(await serve(t, routes)).url}your-loop/`);
  const alert = page.locator("#your-figure").getByRole("alert");
  await alert.getByText("looplab-quickjs.wasm").waitFor();
  await mendInTurn(page.locator("#card"), down);
  await page.getByText(/\d of \d checks hold/).waitFor();
  assert.equal(await alert.count(), 0);
  assert.ok(!(await report(page.locator("#your-figure"))).lanes[0].findings.includes("stopped"));
});

test("while the full core is on its way, what does not need it applies at once", async (t) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const routes = { "/looplab-full.wasm": (_, __, next) => released.then(next) };
  const { figure } = await post(t, `${SCRIPT}<loop-lab loop="frame,catch-up" paused></loop-lab>`, { routes });
  await report(figure);
  const set = (attributes) =>
    figure.evaluate((element, pairs) => {
      for (const pair of Object.entries(pairs)) element.setAttribute(...pair);
    }, attributes);
  const theme = () => figure.locator(".frame").getAttribute("data-theme");
  await set({ panels: "stage frame-times", theme: "dark", at: "2s" });
  assert.deepEqual([await theme(), await figure.evaluate((element) => element.currentTime)], ["dark", 2]);
  await set({ loop: "unity,godot,bevy", labels: "A,B,C", theme: "light" });
  assert.deepEqual([await theme(), await figure.getByRole("alert").count()], ["light", 0]);
  release();
  assert.equal((await report(figure)).lanes.length, 3);
});
