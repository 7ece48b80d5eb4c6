// A game that loads its files in every way that a real one might, and tries each way out of its frame.
import { strToU8, zipSync } from "fflate";

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"><path d="M0 0h7v7H0z" fill="#00f"/></svg>';
const EMPTY_WASM = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** Runs in the game's page. Each trial comes to `true` if it went as it should. */
async function trials(outside) {
  const event = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
  const loads = async (image) => {
    await image.decode();
    return image.naturalWidth === 7;
  };
  const refused = (attempt) =>
    Promise.resolve()
      .then(attempt)
      .then(
        () => false,
        () => true,
      );
  const added = (html) => {
    document.body.insertAdjacentHTML("beforeend", html);
    return document.body.lastElementChild;
  };
  const hasBlobBehind = (element) => getComputedStyle(element).backgroundImage.includes("blob:");
  const answerOf = async (worker) => {
    worker.postMessage("asked");
    return (await event(worker, "message")).data;
  };
  const all = {
    markup: () => loads(document.images[0]),
    property: () => loads(Object.assign(new Image(), { src: "ART/a%20dot.svg?v=2" })),
    attribute() {
      const image = new Image();
      image.setAttribute("src", "/art/a dot.svg");
      return image.getAttribute("src") === "/art/a dot.svg" && loads(image);
    },
    html: () => loads(added('<img src="art/a dot.svg">')),
    sheet: () => hasBlobBehind(document.querySelector("p")),
    async style() {
      const element = added("<i></i>");
      element.style.backgroundImage = "url('art/a dot.svg')";
      await null;
      return hasBlobBehind(element);
    },
    async request() {
      const request = new XMLHttpRequest();
      request.open("GET", new URL("level.json", location.href));
      request.send();
      await event(request, "load");
      return request.responseText === "[1]";
    },
    ownAddress: async () => (await (await fetch(new URL("../level.json", window.scriptAddress))).text()) === "[1]",
    wasm: async () => "instance" in (await WebAssembly.instantiateStreaming(fetch("empty.wasm"))),
    modules: async () => (await import("./js/a.js")).story() === "a b mapped [1]",
    data: async () => (await import("./level.json", { with: { type: "json" } })).default[0] === 1,
    once: async () => (await import("./js/a.js?again")) && window.timesRun === 1,
    worker: async () => (await answerOf(new Worker("js/worker.js"))) === "asked helped [1]",
    moduleWorker: async () =>
      (await answerOf(new Worker("js/module-worker.js", { type: "module" }))) === "asked mapped",
    storage() {
      const wasEmpty = localStorage.length === 0 && document.cookie === "";
      localStorage.best = 3;
      // biome-ignore lint/suspicious/noDocumentCookie: games do it.
      document.cookie = "best=4; path=/";
      history.pushState(5, "", "?level=6");
      const kept = [localStorage.getItem("best"), document.cookie, history.state, location.search];
      return wasEmpty && kept.join() === "3,best=4,5,?level=6";
    },
    async database() {
      const opening = indexedDB.open("saves");
      opening.onupgradeneeded = () => opening.result.createObjectStore("s").put(7, "best");
      await event(opening, "success");
      return (await event(opening.result.transaction("s").objectStore("s").get("best"), "success")).target.result === 7;
    },
    quirks: () => document.compatMode === "BackCompat",
    missing: async () => (await fetch("level2.json")).status === 404,
    async missingRequest() {
      const request = new XMLHttpRequest();
      request.open("GET", "level2.json");
      request.send();
      await event(request, "loadend");
      return request.status !== 200;
    },
    noFetch: () => refused(() => fetch(`${outside}fetch`)),
    noImage: () => refused(() => added(`<img src="${outside}image">`).decode()),
    noSocket: () =>
      refused(async () =>
        Promise.reject(await event(new WebSocket(`${outside.replace("http", "ws")}socket`), "error")),
      ),
    // It is not among what the frame leads to files, so only the policy stops it.
    noBeacon: () => navigator.sendBeacon(`${outside}beacon`) !== undefined,
    noPeers: () => !window.RTCPeerConnection,
    noPage: () => refused(() => top.localStorage.length),
  };
  const failed = [];
  for (const [name, trial] of Object.entries(all)) {
    const outcome = await Promise.resolve().then(trial).catch(String);
    if (outcome !== true) failed.push(`${name}: ${outcome}`);
  }
  // The page shows what the game asks for and lacks, which is the one way to report from here.
  fetch(`failed=${encodeURIComponent(failed.join(", ") || "none")}`);
  // A name that the rewriting cannot see.
  addEventListener("keydown", () => Reflect.get(window, "location").assign(`${outside}leave`));
}

/** `outside` is the address of a server that it must not reach. */
export function demandingGame(outside) {
  const texts = {
    "index.html": `<link rel="stylesheet" href="css/main.css"><link rel="prefetch" href="${outside}prefetch">
      <script type="importmap">{ "imports": { "library": "./js/library.js" } }</script>
      <script src="js/classic.js"></script><script type="module" src="/js/a.js"></script>
      <img src="art/a dot.svg"><p>Text</p>
      <script>onload = () => (${trials})(${JSON.stringify(outside)})</script>`,
    "other.html": "",
    "art/a dot.svg": DOT,
    "css/main.css": '@import "more/sheet.css";',
    "css/more/sheet.css": "p { background: url(../../art/a%20dot.svg) }",
    "level.json": "[1]",
    "js/classic.js": "scriptAddress = document.currentScript.src; class Set {}; function Text() {}",
    "js/library.js": 'export default "mapped"',
    "js/a.js": `import { b } from "./b.js"; export const a = "a"; window.timesRun = (window.timesRun ?? 0) + 1;
      const level = await (await fetch(new URL("../level.json", import.meta.url))).text();
      export const story = () => b() + " " + level`,
    "js/b.js": 'import { a } from "./a.js"; import word from "library"; export const b = () => a + " b " + word',
    "js/helper.js": 'word = "helped"',
    "js/worker.js": `importScripts("helper.js");
      onmessage = async ({ data }) => postMessage([data, word, await (await fetch("../level.json")).text()].join(" "))`,
    "js/module-worker.js": 'import word from "./library.js"; onmessage = ({ data }) => postMessage(data + " " + word)',
  };
  const files = Object.entries(texts).map(([path, text]) => [path, strToU8(text)]);
  return Buffer.from(zipSync({ game: { ...Object.fromEntries(files), "empty.wasm": EMPTY_WASM } }));
}
