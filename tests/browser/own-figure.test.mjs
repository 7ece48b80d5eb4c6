// A figure that runs code from its `<script type="text/looplab">`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulate } from "../../dist/looplab.js";
import { leave, open, pixels, report, seek, serve, settled } from "../helpers/browser.mjs";
import { HOSTILE, INTRICATE, SOUND } from "../helpers/loops.mjs";

const QUICK = 'update="1ms" render="2ms"';
const tag = (attributes, code) => `<loop-lab ${attributes}><script type="text/looplab">\n${code}\n</script></loop-lab>`;

async function post(t, body, { script = '<script type="module" src="looplab.js"></script>', routes } = {}) {
  const { url, requests } = await serve(t, {
    "/post": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${script}${body}`,
    ...routes,
  });
  const page = await open(t, `${url}post`);
  return { page, figure: page.locator("loop-lab").first(), requests };
}

async function reportAt(figure, ms) {
  await seek(figure, ms);
  await settled(figure);
  return (await report(figure)).lanes;
}

test("it gives Node's report, after any rewind, and fetches the engine only for a lane that needs it", async (t) => {
  const attributes = `scene="wall" loop="yours,catch-up" refresh="144" jitter="30%" hidden-tab="3s@4s" ${QUICK} paused`;
  const { figure } = await post(t, tag(attributes, INTRICATE));
  for (const ms of [9000, 300, 200_000, 5000, 9000]) {
    const scenario = `scene=wall loop=yours,catch-up refresh=144 jitter=30% hidden=3s@4s update=1ms render=2ms duration=${ms}ms`;
    const figures = (lanes) => lanes.map(({ verdict, findings, tone, ...rest }) => rest);
    assert.deepEqual(
      figures(await reportAt(figure, ms)),
      figures((await simulate(scenario, { code: INTRICATE })).lanes),
      `${ms}`,
    );
  }
  const plain = await post(t, tag('loop="catch-up" hidden', SOUND));
  await reportAt(plain.figure, 1000);
  assert.deepEqual(plain.requests.toSorted(), ["/looplab.js", "/looplab.wasm", "/post"]);
});

test("it steps through the author's lines, with their numbers, both ways", async (t) => {
  const { figure } = await post(t, tag(`loop="yours" refresh="30" ${QUICK} panels="stage code" paused`, SOUND));
  await reportAt(figure, 1020);
  const step = async (name) => {
    await figure.getByRole("button", { name }).click();
    await settled(figure);
    return [
      (await figure.locator("[aria-current]").innerText()).trim(),
      await figure.locator(".variables").innerText(),
    ];
  };
  assert.match((await step("Forward: Frame"))[0], /^const elapsed/);
  const seen = [];
  for (let i = 0; i < 6; i++) seen.push(await step("Forward: Line"));
  assert.deepEqual(
    seen.map(([line]) => line.slice(0, 10)),
    ["before = n", "lag += Mat", "while (lag", "lab.update", "lag -= ste", "while (lag"],
  );
  const lag = ([, variables]) => Number(/lag\s+(\S+)/.exec(variables)[1]);
  assert.ok(
    Math.abs(lag(seen[1]) - lag(seen[0]) - 1 / 30) < 1e-4 && Math.abs(lag(seen[3]) - lag(seen[4]) - 1 / 60) < 1e-4,
    `${seen}`,
  );
  for (const earlier of seen.slice(0, -1).reverse()) assert.deepEqual(await step("Back: Line"), earlier);
});

test("hostile code stops its own lane, and the page keeps drawing", async (t) => {
  const { page, figure, requests } = await post(t, tag(`loop="yours,catch-up" ${QUICK} paused`, SOUND));
  const [, sound] = await reportAt(figure, 6000);
  const setCode = (code) => figure.evaluate((element, code) => (element.firstElementChild.textContent = code), code);
  const fetched = new Set(requests);
  const tooLong = [
    [`;${"\n".repeat(10_000)};`, /10,001 lines, .* at most 10,000/],
    [`//${"界".repeat(86_000)}`, /258,006 bytes long, .* at most 256,000/],
  ];
  for (const [code, cause, line] of [...HOSTILE.filter(([code]) => code), ...tooLong]) {
    await setCode(`/**/${code}`);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const lanes = await reportAt(figure, 6000);
    assert.deepEqual([lanes[0].findings, lanes[1]], [["stopped"], sound], code.slice(0, 80));
    const notice = await figure.locator(".notice").innerText();
    assert.match(notice, cause);
    assert.equal(/^Line (\d+)/.exec(notice)?.[1], line?.toString(), notice);
  }
  await setCode("throw '<img src=x onerror=alert(1)>'");
  await figure.getByText("threw <img src=x").waitFor();
  await setCode(
    "throw [typeof fetch, typeof localStorage, typeof indexedDB, typeof location, typeof postMessage, typeof document.cookie].join()",
  );
  await figure.getByText(`threw ${Array(6).fill("undefined")}`).waitFor();
  assert.deepEqual(new Set(requests), fetched);
  await setCode(SOUND);
  assert.equal((await reportAt(figure, 6000))[0].tone, "good");
});

test("it runs from another origin, as a classic script, and under a strict policy", async (t) => {
  const cors = (_, response, next) => response.setHeader("access-control-allow-origin", "*") && next();
  const { url } = await serve(t, { "*": cors });
  const body = tag(`loop="yours" ${QUICK} paused`, SOUND);
  const policy = (workers) =>
    `<meta http-equiv="Content-Security-Policy" content="default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; worker-src ${workers}"><script type="module" src="looplab.js"></script>`;
  for (const script of [
    `<script type="module" src="${url}looplab.js"></script>`,
    '<script src="looplab-standalone.js"></script>',
    policy("'self'"),
  ]) {
    const { figure } = await post(t, body, { script });
    assert.equal((await reportAt(figure, 1010))[0].frames, 61, script);
    assert.ok((await pixels(figure)).length > 3000);
    await leave(figure.page());
  }
  const { figure } = await post(t, body, { script: policy("'none'") });
  await figure.getByText(/Could not start .*worker-src/).waitFor();
});

test("a missing file, or missing code, is named in the figure", async (t) => {
  for (const file of ["looplab-quickjs.wasm", "looplab-worker.js", "looplab-code-runner.js"]) {
    const routes = { [`/${file}`]: (_, response) => response.writeHead(404).end() };
    const { figure } = await post(t, tag('loop="yours"', SOUND), { routes });
    await figure.getByText(new RegExp(`Could not .*${file}`)).waitFor();
    await leave(figure.page());
  }
  const { figure } = await post(t, '<loop-lab loop="yours,frame"></loop-lab>');
  await figure.getByText("there is no code for it").waitFor();
});
