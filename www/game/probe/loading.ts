// What the game is waiting for. Time stands still until it has come, so that every run gets it at the same moment.
import { afterNew, before, replace, replaceProperty } from "../patch";
import { realDelay, realFrame } from "./real";
import { stateOf } from "./state";

/** Sound and workers may never answer, and the game may not need them to. */
const PATIENCE_MS = 1000;

const pending = new Set<{ what: string }>();
let finished = 0;
let onFinish = () => {};

/** The address of the oldest load that is under way, or an empty text if it has none. */
export const currentLoad = (): string | undefined => pending.values().next().value?.what;
export const finishedLoads = (): number => finished;
export const nextLoadEnds = (): Promise<void> =>
  new Promise((resolve) => {
    onFinish = resolve;
  });

export function awaitLoad<T>(load: Promise<T>, what = ""): Promise<T> {
  const entry = { what: what.slice(0, 200) };
  pending.add(entry);
  return load.finally(() => {
    pending.delete(entry);
    finished++;
    onFinish();
  });
}

const eventOf = (target: EventTarget, types: string): Promise<unknown> =>
  new Promise((resolve) => {
    for (const type of types.split(" ")) target.addEventListener(type, resolve, { once: true });
  });

function watchPromises(): void {
  const methods: [object | undefined, string][] = [
    [window, "fetch createImageBitmap"],
    [Response.prototype, "arrayBuffer blob bytes json text"],
    [Blob.prototype, "arrayBuffer bytes text"],
    [ReadableStreamDefaultReader.prototype, "read"],
    [WebAssembly, "compile compileStreaming instantiate instantiateStreaming"],
    [HTMLImageElement.prototype, "decode"],
    [FontFace.prototype, "load"],
    [document.fonts, "load"],
    [BaseAudioContext.prototype, "decodeAudioData"],
    [OfflineAudioContext.prototype, "startRendering"],
    [window.Worklet?.prototype, "addModule"],
  ];
  for (const [owner, names] of methods)
    replace(
      owner,
      names,
      (original, name) =>
        function (...args) {
          const what = name === "fetch" ? String(args[0]?.url ?? args[0]) : "";
          return awaitLoad(original.apply(this, args), what);
        },
    );
}

/** For methods that start something which ends with an event, on the object itself or on what they return. */
function watchEvents<This extends object>(owner: This, names: string, types: string, nameOf = (_: This) => ""): void {
  replace(
    owner,
    names,
    (original) =>
      function (...args) {
        let end = () => {};
        const ended = new Promise<void>((resolve) => {
          end = resolve;
        });
        // A synchronous request has ended by the time that the call returns.
        if (this instanceof XMLHttpRequest) eventOf(this, types).then(end);
        const result = original.apply(this, args);
        eventOf(result ?? this, types).then(end);
        awaitLoad(ended, nameOf(this));
        return result;
      },
  );
}

function awaitSource(element: unknown): void {
  if (element instanceof HTMLImageElement) {
    if (element.loading === "lazy" || !element.getAttribute("src")) return;
    // A picture from the cache is complete at once, but its event comes in a later task.
    const end = element.complete ? [realDelay(4)] : [];
    awaitLoad(Promise.race([eventOf(element, "load error"), ...end]), element.src);
  } else if (element instanceof HTMLMediaElement) {
    if (element.readyState === element.HAVE_ENOUGH_DATA || element.preload === "none") return;
    awaitLoad(Promise.race([eventOf(element, "canplaythrough error"), realDelay(PATIENCE_MS)]), element.src);
  }
}

const runsWhenLoaded = (script: HTMLScriptElement): boolean =>
  script.src !== "" && !script.noModule && /^$|^module$|script$/i.test(script.type);

function watchSources(): void {
  for (const owner of [HTMLImageElement.prototype, HTMLMediaElement.prototype])
    replaceProperty(owner, "src", ({ set }) => ({
      set(address) {
        set.call(this, address);
        awaitSource(this);
      },
    }));
  before(HTMLMediaElement.prototype, "load", (media) => queueMicrotask(() => awaitSource(media)));
  before(HTMLImageElement.prototype, "setAttribute", (image, [name]) => {
    if (name === "src") queueMicrotask(() => awaitSource(image));
  });
  afterNew("Audio", (audio, [address]) => address && awaitSource(audio));
  // The page's own load event waits for what is added before it.
  addEventListener("load", () =>
    new MutationObserver(watchAdded).observe(document, { childList: true, subtree: true }),
  );
}

function watchAdded(records: MutationRecord[]): void {
  for (const node of records.flatMap((record) => [...record.addedNodes])) {
    if (node instanceof HTMLScriptElement && runsWhenLoaded(node))
      // One that has run already does not load again, so the wait has an end.
      awaitLoad(Promise.race([eventOf(node, "load error"), realDelay(PATIENCE_MS * 5)]), node.src);
    else if (node instanceof Element)
      for (const image of [node, ...node.querySelectorAll("img")])
        if (image instanceof HTMLImageElement && !image.complete) awaitSource(image);
  }
}

/** Engines decode their pictures in workers. One that once gives no answer is not waited for again. */
function watchWorkers(): void {
  const habitsOf = stateOf(() => ({ answers: true, asked: [] as (() => void)[] }));
  const awaitAnswer = (worker: Worker, ms: number, onSilence = () => {}) => {
    const { asked } = habitsOf(worker);
    awaitLoad(Promise.race([new Promise<void>((resolve) => asked.push(resolve)), realDelay(ms).then(onSilence)]));
  };
  before(Worker.prototype, "postMessage", (worker) => {
    const habits = habitsOf(worker);
    if (!habits.answers) return;
    awaitAnswer(worker, PATIENCE_MS, () => {
      habits.answers &&= habits.asked.length === 0;
    });
  });
  afterNew("Worker", (worker) => {
    for (const type of ["message", "error"])
      worker.addEventListener(type, () => {
        for (const resolve of habitsOf(worker).asked.splice(0)) resolve();
      });
    awaitAnswer(worker, PATIENCE_MS / 4);
  });
}

export function watchLoading(): void {
  watchPromises();
  watchSources();
  watchWorkers();
  // A development server greets the page, and then says nothing more.
  afterNew("WebSocket", (socket) =>
    awaitLoad(Promise.race([eventOf(socket, "message close"), realDelay(PATIENCE_MS)])),
  );
  const requestOf = stateOf(() => ({ address: "" }));
  before(XMLHttpRequest.prototype, "open", (request, [, address]) => {
    requestOf(request).address = String(address);
  });
  watchEvents(XMLHttpRequest.prototype, "send", "loadend", (request) => requestOf(request).address);
  watchEvents(FileReader.prototype, "readAsArrayBuffer readAsDataURL readAsText", "loadend");
  watchEvents(IDBFactory.prototype, "open", "success error blocked");
  watchEvents(IDBDatabase.prototype, "transaction", "complete abort");
  for (const Observer of [ResizeObserver, IntersectionObserver])
    before<object>(Observer.prototype, "observe", () => void awaitLoad(realFrame().then(realFrame)));
  awaitLoad(eventOf(window, "load").then(realFrame).then(realFrame));
}
