// Asks the built wasm for what the element must know before the wasm arrives: its attributes, and its height.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const PRESENTATION = ["controls", "panels", "measure", "window", "playback"];

/** @returns {Promise<any>} */
export async function loadBuiltCore() {
  const core = await import(pathToFileURL("build/tools/looplab.js").href);
  await core.default({ module_or_path: readFileSync("build/tools/looplab_bg.wasm") });
  return core;
}

/**
 * @param {any} core
 * @param {import("./lessons.mjs").LessonSource[]} lessons
 */
export function figureTables(core, lessons) {
  /** @type {{ keys: import("../www/core/types").KeyManual[], loops: { name: string, title: string }[] }} */
  const { keys, loops, ...rest } = JSON.parse(core.catalogue());
  /** @param {import("./lessons.mjs").LessonSource} lesson */
  const outline = ({ id, fields }) => {
    const stepper = new core.Stepper(`lesson=${id}`);
    const settings = JSON.parse(stepper.settings());
    stepper.free();
    const presentation = PRESENTATION.filter((name) => fields[name]).map((name) => [name, fields[name]]);
    return [
      id,
      {
        title: fields.title,
        lanes: settings.length,
        scene: settings[0][0].text,
        presentation: Object.fromEntries(presentation),
      },
    ];
  };
  return {
    ...rest,
    // The manual's part of each key is left to the playground.
    keys: keys.map(({ help, group, range, default: _, live, ...spec }) => spec),
    loops: loops.map(({ name, title }) => ({ name, title })),
    lessons: Object.fromEntries(lessons.map(outline)),
  };
}
