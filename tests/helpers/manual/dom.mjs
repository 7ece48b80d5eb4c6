// The built <loop-lab> under Node, in happy-dom. It runs as it does in a browser, but its canvas draws nothing.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { setTimeout as nextTask } from "node:timers/promises";
import { Window } from "happy-dom";

const window = new Window({ url: "https://example.org/" });
// The DOM takes only events and signals of its own classes, so those take the place of Node's.
const REPLACED = ["Event", "CustomEvent", "AbortController", "navigator"];
for (const name of Object.getOwnPropertyNames(window).concat("matchMedia", "getComputedStyle", "addEventListener")) {
  if (name in globalThis && !REPLACED.includes(name)) continue;
  Object.defineProperty(globalThis, name, { value: window[name], configurable: true, writable: true });
}
document.fonts = new window.EventTarget();

class BlankContext {}
const blank = new Proxy(new BlankContext(), { get: () => () => ({ width: 0 }) });
globalThis.CanvasRenderingContext2D = BlankContext;
HTMLCanvasElement.prototype.getContext = () => blank;

await import("../../../dist/looplab.js");

/** An iframe's page makes a figure of the attributes in its query. */
function figureFor(iframe) {
  const figure = document.createElement("loop-lab");
  for (const [name, value] of new URL(iframe.src).searchParams) figure.setAttribute(name, value);
  return figure;
}

async function assertNoErrors(figures) {
  // Notes and cues are read a few tasks after their script has come.
  await import("../../../dist/looplab-direction.js");
  for (let turn = 0; turn < 5; turn++) await nextTask();
  for (const figure of figures)
    for (const alert of figure.shadowRoot.querySelectorAll("[role=alert]")) assert.equal(alert.textContent, "");
}

/** A fault in a figure's own code only stops its lane, and shows once the run has reached it. */
async function assertCodeRuns(figure) {
  figure.seek(1000);
  while (figure.seeking) await nextTask();
  for (const { findings } of figure.report().lanes) assert.ok(!findings.includes("stopped"), "Its code stopped.");
}

/** Makes `html` the page, starts its figures and presses its cues. Rejects if a figure shows an error. */
export async function openPage(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const element of template.content.querySelectorAll("script[src], iframe")) {
    const file = new URL(element.src).pathname.replace("/looplab/", "/");
    assert.ok(existsSync(`dist${file}`), `The build has no ${file}.`);
    element.replaceWith(...(element.localName === "iframe" ? [figureFor(element)] : []));
  }
  document.body.innerHTML = template.innerHTML;
  const figures = [...document.querySelectorAll("loop-lab")];
  assert.ok(figures.length > 0, "This HTML has no figure.");
  await Promise.all(figures.map((figure) => figure.ready));
  await assertNoErrors(figures);
  for (const figure of figures) if (figure.querySelector("script")) await assertCodeRuns(figure);
  for (const cue of document.querySelectorAll("loop-cue")) {
    assert.ok(cue.shadowRoot, `${cue.outerHTML} has no figure.`);
    cue.click();
    await assertNoErrors(figures);
  }
}

/** Runs a script in the page, and returns what it logs. */
export async function runInPage(source) {
  const lines = [];
  const AsyncFunction = runInPage.constructor;
  await new AsyncFunction("console", source)({ log: (...values) => lines.push(values.join(" ")) });
  await assertNoErrors(document.querySelectorAll("loop-lab"));
  return lines.join("\n");
}

export const closePage = () => document.body.replaceChildren();
