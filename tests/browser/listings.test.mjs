// The page shows the code to take home truly.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, open, seek, serve, until } from "../helpers/browser.mjs";
import { listingOf, NAMES, TEXTBOOK_LOOPS } from "../listings/texts.mjs";

const tag = (keys, controls = "play") =>
  `<loop-lab ${keys} panels="stage code" controls="${controls}" paused></loop-lab>`;

async function post(t, body, options) {
  const html = `<!doctype html><html lang="en"><script type="module" src="looplab.js"></script>${body}`;
  const page = await open(t, `${(await serve(t, { "/post": html })).url}post`, options);
  const figures = await page.locator("loop-lab").all();
  for (const figure of figures) await seek(figure, 100);
  for (const figure of figures) await figure.locator("[aria-current]").waitFor();
  return { page, figures, figure: figures[0] };
}

const tab = (place, name) => place.getByRole("tab", { name, exact: true });
const chosen = (place) => place.getByRole("tab", { selected: true }).innerText();
const shown = async (place) => (await place.locator(".listing > div").allTextContents()).join("\n");
const marked = async (figure) => (await figure.locator("[aria-current]").textContent()).trim();

/** Presses a Line button again and again, and returns what is shown after each press. */
const stepLines = (figure, direction, count) =>
  figure.evaluate(
    async ({ shadowRoot: root }, [direction, count]) => {
      const stops = [];
      for (let i = 0; i < count; i++) {
        root.querySelector(`[aria-label="${direction}: Line"]`).click();
        // The next task, sooner than a timer would give it.
        const { port1, port2 } = new MessageChannel();
        port2.postMessage("");
        await new Promise((resolve) => (port1.onmessage = resolve));
        const [line, box] = [root.querySelector("[aria-current]"), root.querySelector(".listing")];
        const [time, ...values] = [...root.querySelector(".variables").children].map((each) => each.textContent);
        const top = line.offsetTop - box.scrollTop;
        const isInView = top >= 0 && top + line.offsetHeight <= box.clientHeight + 1;
        const names = values.map((value) => value.split(" ")[0]);
        stops.push({ place: [...box.children].indexOf(line), code: line.textContent.trim(), time, names, isInView });
      }
      return stops;
    },
    [direction, count],
  );

test("every textbook loop steps line by line in every language, forwards and backwards", async (t) => {
  const keys = (loop) => `loop="${loop}" fps="25" vsync="on"`;
  const limited = tag('loop="interpolate" clamp="100ms" max-steps="2"');
  // Thousands of steps follow, and only the listing's layout is read. So nothing is painted, and each figure is alone.
  const { page } = await post(t, '<body style="opacity:0">');
  const figure = page.locator("loop-lab");
  for (const [i, each] of [...TEXTBOOK_LOOPS.map((loop) => tag(keys(loop))), limited].entries()) {
    await page.evaluate((html) => (document.body.innerHTML = html), each.replace("stage code", "code"));
    for (const name of [...Object.values(NAMES), "Rust"]) {
      await tab(figure, name).click();
      await seek(figure, 100);
      const [text, where] = [await shown(figure), `${TEXTBOOK_LOOPS[i]} in ${name}`];
      const forwards = await stepLines(figure, "Forward", 30);
      const backwards = await stepLines(figure, "Back", 29);
      const places = (stops) => stops.map(({ place }) => place);
      assert.deepEqual(places(backwards), places(forwards).reverse().slice(1), where);
      for (const [k, { place, code, time, names, isInView }] of forwards.entries()) {
        const isNextSubstep = /budget \//.test(code) && time !== forwards[k - 1]?.time;
        assert.ok(place !== forwards[k - 1]?.place || isNextSubstep, `${where} stays on ${code}`);
        assert.ok(isInView && /^[a-z]/i.test(code), `${where} marks ${code}`);
        // The Rust is the loop alone, without its ball.
        const declared = names.filter((each) => name !== "Rust" || !["x", "speed"].includes(each));
        for (const each of declared)
          assert.ok(text.includes(name === "Rust" ? each : ` ${each} =`), `${where}: ${each}`);
      }
      const verbs = forwards.flatMap(({ code }) => /(input|update|render)\w*\(/i.exec(code)?.[1].toLowerCase() ?? []);
      assert.match(verbs.join(" "), /input (update )+render/, where);
    }
  }
});

test("changing tab keeps the place, and the update itself is lit while it runs", async (t) => {
  const { figure } = await post(t, tag('loop="variable"'));
  await figure.getByRole("button", { name: "Forward: Update" }).click();
  assert.equal(await chosen(figure), "JavaScript");
  const values = await figure.locator(".variables").innerText();
  for (const [name, line] of [
    ["Rust", "m.update(elapsed).await;"],
    ["C#", "Update(elapsed);"],
    ["C++", "update(elapsed);"],
    ["JavaScript", "update(elapsed);"],
  ]) {
    await tab(figure, name).click();
    assert.equal(await marked(figure), `${line} // however long that is`);
    assert.equal(await figure.locator(".variables").innerText(), values);
  }
  const [update, box] = [await figure.locator(".called").boundingBox(), await figure.locator(".listing").boundingBox()];
  assert.equal((await figure.locator(".called").textContent()).trim(), "x += speed * dt;");
  assert.ok(update.y + update.height <= box.y + box.height, "it is in view");
  await figure.getByRole("button", { name: "Forward: Line" }).click();
  assert.equal(await figure.locator(".called").count(), 0);
});

test("the arrow keys choose a language for every figure, and for the next visit", async (t) => {
  const { page, figures } = await post(t, tag('loop="frame"') + tag('loop="capped"') + tag('loop="unity"'));
  const [first, second, engine] = figures;
  await tab(first, "JavaScript").focus();
  for (const [key, name] of Object.entries({
    ArrowLeft: "Rust",
    ArrowRight: "JavaScript",
    End: "Rust",
    Home: "JavaScript",
  })) {
    await page.keyboard.press(key);
    assert.deepEqual([await chosen(first), await chosen(second)], [name, name]);
  }
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await engine.getByRole("tab").allInnerTexts(), ["Rust"]);
  await tab(engine, "Rust").click();
  assert.match(await shown(second), /Sleep\(budget - work\)/);
  await page.reload();
  await seek(second, 100);
  assert.equal(await chosen(second), "C#");
});

test("with storage refused or holding nonsense, the tabs still work", async (t) => {
  for (const script of [
    'Object.defineProperty(window, "localStorage", { get() { throw new Error("refused"); } })',
    'localStorage.setItem("looplab-code-language", "constructor")',
  ]) {
    const { figures } = await post(t, tag('loop="frame"').repeat(2), { before: (page) => page.addInitScript(script) });
    assert.equal(await chosen(figures[0]), "JavaScript");
    await tab(figures[0], "C++").click();
    assert.equal(await chosen(figures[1]), "C++");
  }
});

test("a listing's constants are its lane's, and follow the controls", async (t) => {
  const lanes = 'loop="catch-up,catch-up,substep" tick="60,23.5,60" clamp="off,80ms,off" max-steps="off,3,off"';
  const { figure } = await post(t, tag(`${lanes} fps="off" refresh="75" substeps="7"`, "tick:1"));
  assert.equal(
    await shown(figure),
    listingOf("catch-up", "js", { step: 60, clamp: null, maxSteps: null, speed: 480 }).text,
  );
  assert.match(await shown(figure), /\/\/ no clamp\n\/\/ no step limit\n.*lag \+= now - previous;/s);
  await figure.getByRole("slider", { name: "Tick rate" }).fill("30");
  await until(async () => (await shown(figure)).includes("step = 1 / 30;"));
  const lane = figure.getByRole("combobox", { name: "Lane whose code is shown" });
  await lane.selectOption("1");
  assert.match(await shown(figure), /step = 1 \/ 23\.5;.*clamp = 0\.08;.*maxSteps = 3;/s);
  await lane.selectOption("2");
  assert.match(await shown(figure), /budget = 1 \/ 75;.*substeps = 7;/s);
});

test("a reader who scrolls down while it plays is not pulled back, until they step", async (t) => {
  const { figure } = await post(t, tag('loop="interpolate"'));
  const box = figure.locator(".listing");
  const scrolled = () => box.evaluate((element) => element.scrollTop);
  await figure.getByRole("button", { name: "Play" }).click();
  await box.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  const [bottom, line] = [await scrolled(), await marked(figure)];
  await until(async () => (await marked(figure)) !== line);
  assert.equal(await scrolled(), bottom);
  assert.ok((await stepLines(figure, "Forward", 1))[0].isInView);
});

test("the visitor's own code has no tabs, and stays as it was written however long it is", async (t) => {
  const { page } = await post(t, "");
  const start = '\tlet a = "<b>//</b>";  // no clamp\n';
  for (const code of [start, start + "\n".repeat(50_000) + "a++;".repeat(50_000)]) {
    const seen = await page.evaluate(async (code) => {
      const cursor = { name: "yours", lane: 0, line: 0, time: "", alpha: null };
      const stepper = { cursor: () => cursor, code: () => code, number_names: () => "a", numbers: () => [7] };
      const player = { read: (ask) => ask(stepper), transport: {}, snapshot: { lanes: [] } };
      const element = document.createElement("div");
      (await import("./looplab-panel.js")).fillPanel({ t: () => "translated", player }, { element }, "")(player);
      const text = [...element.querySelector(".listing").children].map((line) => line.textContent).join("\n");
      const strays = element.querySelectorAll("[role=tab], .listing b").length;
      return [text === code, strays, element.querySelector(".variables").lastChild.textContent];
    }, code);
    assert.deepEqual(seen, [true, 0, "a 7 "]);
  }
});

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function copied(place) {
  await place.getByRole("button", { name: "Copy" }).click();
  await place.getByText("Copied").waitFor();
  return place.evaluate(() => navigator.clipboard.readText());
}

test("Copy gives what is shown, and the JavaScript moves a ball in an empty page", CHROMIUM_ONLY, async (t) => {
  const { page, figure } = await post(t, tag('loop="interpolate"'), CLIPBOARD);
  for (const name of ["Rust", "C#", "C++", "JavaScript"]) {
    await tab(figure, name).click();
    assert.equal(await copied(figure), `${await shown(figure)}\n`);
  }
  for (const loop of TEXTBOOK_LOOPS) {
    await page.goto("about:blank");
    await page.addScriptTag({ type: "module", content: listingOf(loop, "js", {}).text });
    await until(() => page.evaluate(() => Number.parseFloat(document.querySelector("div")?.style.translate) > 5));
  }
});

test("with no clipboard, Copy selects the code", async (t) => {
  const before = (page) => page.addInitScript('Object.defineProperty(navigator, "clipboard", {})');
  const { page, figure } = await post(t, tag('loop="frame"'), { before });
  await figure.getByRole("button", { name: "Copy" }).click();
  await figure.getByText("Selected: press Ctrl+C").waitFor();
  assert.match(await page.evaluate(() => `${getSelection()}`), /^const step.*\n {2}update\(step\);/s);
});
