// Asks the built wasm for what the element must know before the wasm arrives: its attributes, and its height.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { presentationOf } from "./lessons.mjs";

/** @typedef {typeof import("../build/tools/looplab.js")} Core */

/** @returns {Promise<Core>} */
export async function loadBuiltCore(build = "tools") {
  const core = await import(pathToFileURL(`build/${build}/looplab.js`).href);
  await core.default({ module_or_path: readFileSync(`build/${build}/looplab_bg.wasm`) });
  return core;
}

/**
 * @param {Core} core
 * @param {string} scenario
 */
function refuses(core, scenario) {
  try {
    new core.Stepper(scenario).free();
    return false;
  } catch (error) {
    if (error instanceof Error && error.name === "ScenarioError") return true;
    throw error;
  }
}

/**
 * What each further lane adds to a height. These repeat, so they compress far better than the totals.
 * @param {import("../www/core/wasm").Heights} [heights]
 */
function growthOf({ wide, narrow } = { wide: [], narrow: [] }) {
  /** @param {number[]} totals */
  const steps = (totals) => totals.map((total, i) => total - (totals[i - 1] ?? 0));
  return { wide: steps(wide), narrow: steps(narrow) };
}

/**
 * @param {Core} core
 * @param {Core} figureCore
 * @param {import("./lessons.mjs").LessonSource[]} lessons
 */
export function figureTables(core, figureCore, lessons) {
  const { keys, loops, netcodes, heights, inks, nicknames, sentences, ...rest } = core.catalogue();
  const [anyScene = {}] = Object.values(heights);
  /** @param {import("./lessons.mjs").LessonSource} lesson */
  const outline = (lesson) => {
    const { id, fields } = lesson;
    const stepper = new core.Stepper(`lesson=${id}`);
    const [{ scene, shared }, { scenario }] = [stepper.snapshot(), stepper.attributes()];
    stepper.free();
    const lists = Object.entries(scenario).filter(([name, value]) => !shared[name] && value.includes(","));
    return [
      id,
      {
        title: fields.title,
        lists: Object.fromEntries(lists.map(([name, value]) => [name, value.split(",").length])),
        scene,
        needsFullCore: refuses(figureCore, `lesson=${id}`),
        presentation: presentationOf(lesson),
      },
    ];
  };
  return {
    ...rest,
    // Only the stage's height depends on the scene.
    stageHeights: Object.fromEntries(Object.entries(heights).map(([scene, { stage }]) => [scene, growthOf(stage)])),
    panelHeights: Object.fromEntries(Object.entries(anyScene).map(([panel, each]) => [panel, growthOf(each)])),
    // The manual's part of each key is left to the site.
    keys: keys.map(({ label, help, group, ranges, default: _, live, may_be_off, ...spec }) => spec),
    loopTitles: Object.fromEntries([...loops, ...netcodes].map(({ name, title }) => [name, title])),
    defaultScene: keys.find((key) => key.name === "scene")?.default,
    lessons: Object.fromEntries(lessons.map(outline)),
  };
}

/**
 * The tables less what is read only once the full core has come, which brings them whole.
 * @param {ReturnType<typeof figureTables>} tables
 */
export function plainTables(tables) {
  const { keys, loops } = tables.figure_core;
  /** @type {(lesson: [string, import("../www/core/tables").LessonOutline]) => unknown[]} */
  const forLayout = ([id, outline]) => {
    const { controls, panels } = outline.presentation;
    return [id, outline.needsFullCore ? { ...outline, title: "", presentation: { controls, panels } } : outline];
  };
  return {
    ...tables,
    keys: tables.keys.map((key) => (keys.includes(key.name) ? key : { name: key.name, shared: key.shared })),
    loopTitles: Object.fromEntries(loops.map((loop) => [loop, tables.loopTitles[loop]])),
    lessons: Object.fromEntries(Object.entries(tables.lessons).map(forLayout)),
  };
}
