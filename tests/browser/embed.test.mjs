// <loop-lab> on pages that we do not control.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { lessons, simulate } from "../../dist/looplab.js";
import {
  allowAnyOrigin,
  html,
  leave,
  open,
  overflowsSideways,
  pixels,
  post,
  report,
  SCRIPT,
  seek,
  serve,
  until,
  verdicts,
} from "../helpers/browser.mjs";
import { scratch } from "../helpers/scratch.mjs";

const FIGURE = '<loop-lab lesson="hiccup"></loop-lab>';
const withHeaders = (body, headers) => (_, response) =>
  response.writeHead(200, { "content-type": "text/html", ...headers }).end(body);

async function assertWorks(figure) {
  await seek(figure, 0);
  const start = await pixels(figure);
  await seek(figure, 1300);
  assert.notEqual(await pixels(figure), start);
  assert.equal((await verdicts(figure))[1], "Went through the wall");
}

const countFrames = (page) =>
  page.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.framesAsked = 0;
    globalThis.requestAnimationFrame = (callback) => {
      framesAsked++;
      return request(callback);
    };
  });

async function isIdle(page) {
  const before = await page.evaluate("framesAsked");
  await page.waitForTimeout(300);
  return (await page.evaluate("framesAsked")) === before;
}

test("one figure downloads at most 140 KB gzipped, and its code panel only when that is opened", async (t) => {
  const { figure, requests } = await post(t, `${SCRIPT}<loop-lab lesson="hiccup" panels="stage timeline"></loop-lab>`);
  await assertWorks(figure);
  const files = requests.filter((path) => path !== "/post");
  const size = files.reduce((sum, path) => sum + gzipSync(readFileSync(`dist${path}`), { level: 9 }).length, 0);
  t.diagnostic(`${files.join(" + ")} = ${size} bytes gzipped`);
  assert.ok(size <= 140_000, `${size} bytes`);
  await figure.getByRole("button", { name: "Show code" }).click();
  await figure.getByText("x += speed * dt").waitFor();
  assert.deepEqual(requests.slice(files.length + 1), ["/looplab-panel.js"]);
});

test("every scene and panel works, and only those that the small core lacks fetch the full one", async (t) => {
  const { keys, heights } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));
  const scenes = keys.find((key) => key.name === "scene").choices.map((scene) => `scene="${scene}"`);
  const panels = Object.keys(heights.race).map((panel) => `panels="${panel}"`);
  const others = [
    'lesson="beat" scene="race" panels="stage"',
    'lesson="tearing" panels="stage" verdict="auto" controls="none"',
    'controls="gpu:1"',
    'verdict="display"',
    'radius="90"',
  ];
  for (const attribute of [...scenes, ...panels, ...others]) {
    const { page, figure, requests } = await post(t, `${SCRIPT}<loop-lab ${attribute}></loop-lab>`);
    await seek(figure, 1000);
    assert.ok((await pixels(figure)).length > 5000, attribute);
    const needsFull = others.includes(attribute) || !/"(race|wall|stage|timeline)"/.test(attribute);
    const wanted = needsFull ? "/looplab-full.wasm" : "/looplab.wasm";
    assert.deepEqual(
      requests.filter((path) => path.endsWith(".wasm")),
      [wanted],
      attribute,
    );
    await leave(page);
  }
});

test("every key works in a figure, whichever core has it", async (t) => {
  const { keys } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));
  const attributes = keys.map((key) => `${key.name.replace("hidden", "hidden-tab")}="${key.default}"`);
  attributes.push('actions="spawn-a@1s"', 'change="1s:gpu:5ms"');
  const { page } = await post(t, SCRIPT + attributes.map((each) => `<loop-lab ${each} paused></loop-lab>`).join(""));
  for (const figure of await page.locator("loop-lab").all()) await report(figure);
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), []);
});

test("a figure that comes to need the full core changes over, in its own language, and its neighbour goes on", async (t) => {
  const { page } = await post(t, `${SCRIPT}<loop-lab lang="zh" paused></loop-lab><loop-lab lang="en"></loop-lab>`);
  const [changing, neighbour] = await page.locator("loop-lab").all();
  await report(neighbour);
  await changing.evaluate((element) => element.setAttribute("scene", "runner"));
  assert.equal((await report(changing)).lanes[0].falls, 0);
  assert.equal(await changing.evaluate((element) => element.paused), true);
  for (const figure of [changing, neighbour]) await seek(figure, 1000);
  assert.match(await changing.locator("canvas").getAttribute("aria-label"), /^追赶模式/);
  assert.match(await neighbour.locator("canvas").getAttribute("aria-label"), /^Catch-up/);
});

test("a figure that comes to need the full core keeps its run, even if the first download fails", async (t) => {
  let isDown = true;
  const routes = {
    "/looplab-full.wasm": (_, response, next) => (isDown ? response.writeHead(503).end() : next()),
    "/post": `${SCRIPT}<loop-lab scene="wall" loop="variable,catch-up" labels="Old,New" controls="render" paused></loop-lab>`,
  };
  const page = await open(t, `${(await serve(t, routes)).url}post`);
  const figure = page.locator("loop-lab");
  await seek(figure, 1000);
  await figure.getByRole("slider").fill("30");
  await seek(figure, 2500);
  const before = await report(figure);
  assert.equal(before.lanes[0].sinceMs, 1000);

  await figure.evaluate((element) => element.setAttribute("panels", "stage frame-times"));
  await page.getByRole("alert").getByText("looplab-full.wasm").waitFor();
  const place = () => figure.evaluate((element) => [element.currentTime, element.paused]);
  assert.deepEqual(await place(), [2.5, true]);
  assert.deepEqual(await figure.evaluate((element) => element.report()), before);
  isDown = false;
  await page.getByRole("button", { name: "Try again" }).click();
  assert.deepEqual(await report(figure), before);
  assert.deepEqual(await place(), [2.5, true]);
  await seek(figure, 2500);
  assert.match(await figure.locator("canvas").getAttribute("aria-label"), /^Old: .*\nNew: /);
});

test("while the full core is on its way, a figure plays on as it was, and undoing the change ends the wait", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const routes = {
    "/looplab-full.wasm": (_, __, next) => held.then(next),
    "/post": `${SCRIPT}<loop-lab controls="tick" panels="stage"></loop-lab>`,
  };
  const page = await open(t, `${(await serve(t, routes)).url}post`);
  const figure = page.locator("loop-lab");
  await report(figure);
  const height = (await figure.boundingBox()).height;
  await figure.getByRole("slider").focus();

  const frames = await figure.evaluate((element) => {
    element.setAttribute("panels", "stage lag");
    return element.report().lanes[0].frames;
  });
  await until(() => figure.evaluate((element, before) => element.report().lanes[0].frames > before, frames));
  assert.equal((await figure.boundingBox()).height, height);

  // The report of another scenario must not be the old run's.
  await figure.evaluate((element) => element.setAttribute("loop", "unity"));
  await assert.rejects(
    figure.evaluate((element) => element.report()),
    /Await its `ready`/,
  );
  await figure.evaluate((element) => {
    element.removeAttribute("loop");
    element.setAttribute("panels", "stage");
  });
  assert.equal((await report(figure)).lanes[0].loop, "catch-up");

  await figure.evaluate((element) => {
    element.setAttribute("loop", "unity");
    element.pause();
    element.seek(1500);
  });
  release();
  assert.equal((await report(figure)).lanes[0].loop, "unity");
  assert.deepEqual(await figure.evaluate((element) => [element.currentTime, element.paused]), [1.5, true]);
  await until(() => figure.evaluate((element) => element.shadowRoot.activeElement?.type === "range"));
});

test("without the full core's files, a figure that needs them says which is missing", async (t) => {
  for (const file of ["looplab-full.js", "looplab-full.wasm"]) {
    const routes = { [`/${file}`]: (_, response) => response.writeHead(404).end() };
    routes["/post"] = `${SCRIPT}<loop-lab scene="runner"></loop-lab>`;
    const page = await open(t, `${(await serve(t, routes)).url}post`);
    await page.getByRole("alert").getByText(file).waitFor();
    assert.ok(await page.getByRole("button", { name: "Try again" }).isVisible());
  }
});

test("twenty figures share one wasm, and each starts when it is scrolled to", async (t) => {
  const { page, requests } = await post(t, SCRIPT + FIGURE.repeat(20));
  const [first, last] = [page.locator("loop-lab").first(), page.locator("loop-lab").last()];
  await until(async () => (await report(first)).lanes[0].frames > 10);
  assert.equal((await report(last)).lanes[0].frames, 0);
  assert.equal(await last.locator("canvas").evaluate((canvas) => canvas.width), 0);
  await last.scrollIntoViewIfNeeded();
  await until(async () => (await report(last)).lanes[0].frames > 10);
  assert.deepEqual(
    requests.filter((path) => path.endsWith(".wasm")),
    ["/looplab.wasm"],
  );
});

test("paused, off screen or in a hidden tab, it asks for no animation frames", async (t) => {
  const { page, figure } = await post(t, `${SCRIPT}<loop-lab></loop-lab><div style="height:3000px"></div>`, {
    before: countFrames,
  });
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  for (const [stop, start] of [
    [() => figure.evaluate((element) => element.pause()), () => figure.evaluate((element) => element.play())],
    [() => page.evaluate("scrollTo(0, 2500)"), () => page.evaluate("scrollTo(0, 0)")],
    [() => setHidden(true), () => setHidden(false)],
  ]) {
    await until(async () => !(await isIdle(page)));
    await stop();
    await until(() => isIdle(page));
    await start();
  }
});

test("it reserves its final height and shows its poster until the wasm arrives", async (t) => {
  const tags = (await lessons()).map(({ id }) => `<loop-lab lesson="${id}"><p>poster</p></loop-lab>`);
  tags.push('<loop-lab loop="frame,capped" panels="stage readouts code" controls="tick vsync play"></loop-lab>');
  for (const attributes of [
    'lesson="hiccup" loop="variable"',
    'lesson="hiccup" loop="variable,frame"',
    'lesson="hiccup" hitch="1s@0s,1s@2s,1s@4s,1s@6s,1s@8s" scene="default"',
    'lesson="tunnelling" loop="variable"',
    'lesson="tunnelling" loop="variable" COLLISION="swept"',
    'lesson="fast-and-slow" render="default" scene="Jump"',
    'render="5ms,5ms,5ms" max_steps="1" panels="lag,lag timeline"',
  ])
    tags.push(`<loop-lab ${attributes}></loop-lab>`);
  for (const width of [320, 700, 1200]) {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const routes = { "/looplab.wasm": (_, __, next) => held.then(next) };
    const { page } = await post(t, SCRIPT + tags.join(""), { routes, viewport: { width, height: 700 } });
    const heights = () => page.locator("loop-lab").evaluateAll((all) => all.map((element) => element.offsetHeight));
    await page.evaluate(() => customElements.whenDefined("loop-lab").then(() => {}));
    const reserved = await heights();
    assert.ok(await page.getByText("poster").first().isVisible());
    release();
    await report(page.locator("loop-lab").last());
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.deepEqual(await heights(), reserved, `at ${width} px`);
    assert.equal(await page.getByText("poster").first().isVisible(), false);
    assert.equal(await overflowsSideways(page), false);
  }
});

test("what a script asks before the element or the wasm is there is kept", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { page } = await post(
    t,
    `<loop-lab id="a"></loop-lab><loop-lab id="b" paused></loop-lab><loop-lab id="c"></loop-lab><loop-lab id="d"></loop-lab>
    <script>a.paused = true; b.paused = false</script>${SCRIPT}
    <script type="module">c.seek(500); c.pause(); d.play(); d.toggleAttribute("paused")</script>`,
    { routes: { "/looplab.wasm": (_, __, next) => held.then(next) } },
  );
  const paused = () => page.evaluate("[a, b, c, d].map((figure) => figure.paused)");
  assert.deepEqual(await paused(), [true, false, true, true]);
  release();
  await until(async () => (await report(page.locator("#b"))).lanes[0].frames > 20);
  assert.deepEqual(await paused(), [true, false, true, true]);
  assert.deepEqual(await page.evaluate("[a, c, d].map((figure) => figure.report().lanes[0].updates)"), [0, 29, 0]);
  await page.evaluate("a.paused = false");
  await until(async () => (await report(page.locator("#a"))).lanes[0].frames > 0);
});

test("without JavaScript the poster stays", async (t) => {
  const { page } = await post(t, `${SCRIPT}<loop-lab lesson="hiccup"><p>poster</p></loop-lab>`, {
    javaScriptEnabled: false,
  });
  assert.ok(await page.getByText("poster").isVisible());
});

test("attributes are live, and lists may change together", async (t) => {
  const { figure } = await post(
    t,
    `${SCRIPT}<loop-lab loop="frame,variable" render="5ms,6ms" duration="2s" paused controls="none"></loop-lab>`,
  );
  await report(figure);
  assert.equal(await figure.getByRole("button").count(), 0);
  const live = await figure.evaluate((element) => {
    element.setAttribute("loop", "capped,catch-up,frame");
    element.setAttribute("render", "20ms,30ms,40ms");
    element.setAttribute("controls", "render:2");
    element.seek(2000);
    return element.report();
  });
  assert.deepEqual(live, await simulate("loop=capped,catch-up,frame render=20ms,30ms,40ms duration=2s"));
  await figure.getByRole("slider").fill("10");
  assert.match((await report(figure)).scenario, /render=20ms,10ms,40ms/);
  await figure.evaluate((element) => element.removeAttribute("paused"));
  assert.equal(await figure.evaluate((element) => element.paused), false);
});

test("theme, custom properties and parts restyle it", async (t) => {
  const { page, figure } = await post(
    t,
    `${SCRIPT}<style>loop-lab::part(frame){border-top-width:5px} .tinted{--looplab-background:rgb(1 2 3)}</style>${FIGURE}`,
  );
  await seek(figure, 100);
  await pixels(figure);
  const corner = () =>
    figure.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(2, 2, 1, 1).data.join());
  assert.equal(await corner(), "255,255,255,255");
  await figure.evaluate((element) => element.setAttribute("theme", "dark"));
  await until(async () => (await corner()) === "27,29,34,255");
  await page.evaluate(() => document.body.classList.add("tinted"));
  await until(async () => (await corner()) === "1,2,3,255");
  assert.equal(await figure.locator(".frame").evaluate((frame) => getComputedStyle(frame).borderTopWidth), "5px");
});

test("removed and put back, it shows the same frame, changes included", async (t) => {
  const { page, figure } = await post(t, SCRIPT + FIGURE, { before: countFrames });
  await seek(figure, 400);
  await figure.getByRole("slider", { name: "Frame cost" }).fill("30");
  await seek(figure, 1200);
  const [picture, figures] = [await pixels(figure), await report(figure)];
  await figure.evaluate((element) => {
    globalThis.kept = element;
    element.remove();
  });
  assert.ok(await isIdle(page));
  await page.evaluate("document.body.append(kept)");
  assert.deepEqual(await report(figure), figures);
  await until(async () => (await pixels(figure)) === picture);
});

test("moved while it loads, or put back with a bad attribute, it still has one run", async (t) => {
  const { figure } = await post(
    t,
    `${SCRIPT}${FIGURE}<script type="module">for (let i = 0; i < 3; i++) document.body.append(document.querySelector("loop-lab"))</script>`,
  );
  await assertWorks(figure);
  const before = await report(figure);
  await figure.evaluate((element) => {
    element.remove();
    element.setAttribute("theme", "blue");
    document.body.append(element);
  });
  await figure.getByText('"blue" is unknown').waitFor();
  assert.deepEqual(await report(figure), before);
});

test("the script may be included twice, from a subfolder", async (t) => {
  const twice = `${SCRIPT}<script type="module" src="looplab.js?again"></script><script src="looplab-standalone.js"></script>`;
  await assertWorks((await post(t, twice + FIGURE, { base: "/blog/2026/" })).figure);
});

test("the script may be on another origin", async (t) => {
  const cdn = await serve(t, { "*": allowAnyOrigin });
  const { figure, requests } = await post(t, `<script type="module" src="${cdn.url}looplab.js"></script>${FIGURE}`);
  await assertWorks(figure);
  assert.deepEqual(requests, ["/post"]);
});

test("wasm with the wrong type is downloaded once and runs", async (t) => {
  const routes = { "/looplab.wasm": withHeaders(readFileSync("dist/looplab.wasm"), { "content-type": "text/plain" }) };
  const { figure, requests } = await post(t, SCRIPT + FIGURE, { routes });
  await assertWorks(figure);
  assert.equal(requests.filter((path) => path.endsWith(".wasm")).length, 1);
});

test("missing wasm is reported, and one retry starts every figure once it is back", async (t) => {
  let missing = true;
  const routes = { "/looplab.wasm": (_, response, next) => (missing ? response.writeHead(404).end() : next()) };
  const { page, figure } = await post(t, SCRIPT + FIGURE + FIGURE, { routes });
  await figure.getByText(/looplab\.wasm: the server answered 404/).waitFor();
  await assert.rejects(report(figure), /404/);
  missing = false;
  await figure.getByRole("button", { name: "Try again" }).click();
  await until(async () => (await page.getByText("404").count()) === 0);
  await assertWorks(page.locator("loop-lab").last());
});

test("it runs under a strict policy with Trusted Types", async (t) => {
  const policy =
    "default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";
  const routes = { "/post": withHeaders(html(SCRIPT + FIGURE), { "content-security-policy": policy }) };
  const before = (page) =>
    page.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) => reportError(new Error(event.violatedDirective))),
    );
  const { figure } = await post(t, "", { routes, before });
  await assertWorks(figure);
  assert.ok((await figure.locator("canvas").boundingBox()).height > 300);
});

test("a policy that forbids wasm gets a message that says what to add", async (t) => {
  const routes = { "/post": withHeaders(html(SCRIPT + FIGURE), { "content-security-policy": "script-src 'self'" }) };
  await (await post(t, "", { routes })).figure.getByText("Add 'wasm-unsafe-eval' to its script-src").waitFor();
});

test("the host's CSS does not get in, and ours does not get out", async (t) => {
  const hostile = `<style>html{font-size:40px} *{font:italic 30px/3 cursive!important;color:lime!important;letter-spacing:4px!important;
    text-transform:uppercase!important;text-align:right!important;white-space:pre!important;direction:rtl!important} canvas,button,input,div{display:none!important}</style>`;
  const shots = [];
  for (const style of ["", hostile]) {
    const { page, figure } = await post(t, `${SCRIPT}${style}<body style="margin:0">${FIGURE}`);
    await seek(figure, 1300);
    await pixels(figure);
    shots.push(await figure.screenshot());
    assert.equal(
      await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length),
      style ? 1 : 0,
    );
  }
  assert.ok(shots[0].equals(shots[1]));
});

test("it takes no focus, keys, scrolling or address from its host, and keeps its own keys", async (t) => {
  const host =
    '<script>turns = 0; addEventListener("keydown", (e) => { if (e.key === "ArrowRight") { turns++; e.preventDefault(); } })</script>';
  const { page, figure } = await post(t, `${SCRIPT}${host}${FIGURE}<div style="height:3000px"></div>`);
  await seek(figure, 100);
  assert.equal(await page.evaluate(() => document.activeElement.localName), "body");
  await page.keyboard.press("ArrowRight");
  await figure.getByRole("slider", { name: "Frame cost" }).press("ArrowRight");
  assert.equal(await page.evaluate("turns"), 1);
  assert.match((await report(figure)).scenario, /render=9\.818ms/);
  await figure.locator("canvas").hover();
  await page.mouse.wheel(0, 200);
  await until(() => page.evaluate("scrollY > 0"));
  assert.match(page.url(), /\/post$/);
});

test("a bad attribute fails its own figure alone, quoted as text, until it is mended", async (t) => {
  const listen = '<script>messages = []; addEventListener("error", (e) => messages.push(e.message), true)</script>';
  const bad = [
    'render="<img src=x>"',
    'render="<b>5</b>"',
    'refersh="60"',
    'controls="plya"',
    'panels="stag"',
    'theme="blue"',
  ];
  const { page, figure } = await post(
    t,
    listen + SCRIPT + FIGURE + bad.map((attribute) => `<loop-lab ${attribute}></loop-lab>`).join(""),
  );
  await assertWorks(figure);
  const shown = await page.locator("loop-lab").getByRole("alert").allInnerTexts();
  [
    /"<img src=x>"/,
    /cannot read "<b>5<\/b>"/,
    /Did you mean refresh/,
    /"plya" is unknown/,
    /Did you mean stage/,
    /"blue"/,
  ].forEach((words, i) => {
    assert.match(shown[i], words);
  });
  assert.deepEqual((await page.evaluate("messages")).sort(), shown.sort());
  const mended = page.locator("loop-lab").nth(2);
  await assert.rejects(report(mended), /cannot read/);
  await mended.evaluate((element) => element.setAttribute("render", "5ms"));
  assert.equal((await report(mended)).scenario, "render=5ms");
  assert.equal(await mended.getByRole("alert").count(), 0);
});

test("the classic script works from a file", async (t) => {
  const { folder, write } = scratch(t);
  write("looplab-standalone.js", readFileSync("dist/looplab-standalone.js"));
  write("post.html", html(`<script src="looplab-standalone.js"></script>${FIGURE}`));
  const page = await open(t, pathToFileURL(`${folder}/post.html`).href);
  await assertWorks(page.locator("loop-lab"));
  assert.match(await page.evaluate(() => looplab.renderSvg("lesson=hiccup")), /Caught up/);
});

test("the iframe page takes attributes from its query, and nothing dangerous", async (t) => {
  const page = await open(
    t,
    `${(await serve(t)).url}embed.html?lesson=hiccup&paused&style=display:none&onmouseover=x()`,
  );
  await assertWorks(page.locator("loop-lab"));
  assert.deepEqual(await page.locator("loop-lab").evaluate((element) => element.getAttributeNames()), [
    "lesson",
    "paused",
  ]);
});

test("the example post shows what its prose says, and its buttons drive the figure", async (t) => {
  const page = await open(t, `${(await serve(t)).url}examples/fix-the-tunnel.html`);
  const [broken, fixed, swept] = await page.locator("loop-lab").all();
  const tunnels = async (figure) => (await report(figure)).lanes.map((lane) => lane.tunnels);
  await page.getByRole("button", { name: "just before" }).click();
  assert.deepEqual(await tunnels(broken), [0]);
  await page.getByRole("button", { name: "just after" }).click();
  assert.deepEqual(await tunnels(broken), [1]);
  for (const figure of [fixed, swept]) await seek(figure, 1300);
  assert.deepEqual([await tunnels(fixed), await tunnels(swept)], [[0], [1, 0]]);
  await fixed.getByRole("slider", { name: "Tick rate" }).fill("10");
  assert.deepEqual(await tunnels(fixed), [1]);
});
