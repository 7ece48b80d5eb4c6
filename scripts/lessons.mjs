// Reads the files of the lessons, the symptoms and the story's steps. docs/site.md describes their format.
import { readFileSync } from "node:fs";

const LESSONS = new URL("../src/lessons/", import.meta.url);
const STEPS = new URL("../www/site/parts/story/steps/", import.meta.url);
const SYMPTOMS = new URL("../www/site/symptoms/", import.meta.url);
const CHECKERS = ["game", "loop", "frames"];
const HELPERS = ["near", "fixed", "has", "keepsTime"];
const PRESENTATION = ["controls", "panels", "measure", "window", "verdict", "playback", "cursor"];

/**
 * @typedef {object} Passage Sentences that are true or false together.
 * @property {string} text With `{0}`, `{1}`... in place of expressions.
 * @property {string[]} numbers The expressions, by slot.
 * @property {string} holds The expression under which the text is true.
 * @property {boolean} isElse It is read only in place of the passages before it.
 */

/**
 * @typedef {object} LessonSource
 * @property {string} id
 * @property {string} chapter Empty for a lesson outside the course, and for a step.
 * @property {string} scenario What its figure runs.
 * @property {Record<string, string>} fields
 * @property {string[]} claims
 * @property {Record<string, string>} variants
 * @property {Passage[][]} paragraphs
 * @property {import("../www/site/parts/course/lesson").Block[]} blocks
 * @property {Passage[]} hints Each says why an answer that looks right is not.
 * @property {Passage[]} choices The answers to its question. The one that holds is right.
 */

/** @param {URL} file */
const linesOf = (file) => readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);

/**
 * @param {URL} folder
 * @param {string} list Its file of ids, in which a line that starts with # begins a chapter.
 * @returns {LessonSource[]}
 */
function readChapters(folder, list) {
  let chapter = "";
  const lessons = [];
  for (const line of linesOf(new URL(list, folder))) {
    if (line.startsWith("# ")) chapter = line.slice(2);
    else lessons.push({ ...readLesson(folder, line), chapter });
  }
  return lessons;
}

export const readLessons = () =>
  readChapters(LESSONS, "course.txt").map((lesson) => ({ ...lesson, scenario: `lesson=${lesson.id}` }));

export const readSymptoms = () => readChapters(SYMPTOMS, "order.txt");

export const readStory = () => readChapters(STEPS, "order.txt");

/**
 * @param {LessonSource} lesson
 * @returns {import("../www/site/parts/course/lesson").Checks}
 */
export const checksOf = ({ fields }) =>
  Object.fromEntries(CHECKERS.filter((name) => fields[name]).map((name) => [name, fields[name]?.split(" ")]));

/** @param {LessonSource} lesson */
export const presentationOf = ({ fields }) =>
  Object.fromEntries(PRESENTATION.filter((name) => fields[name]).map((name) => [name, fields[name]]));

/**
 * @param {URL} folder
 * @param {string} id
 * @returns {LessonSource}
 */
export function readLesson(folder, id) {
  const source = readFileSync(new URL(`${id}.md`, folder), "utf8").replaceAll("\r\n", "\n");
  const [head = "", ...body] = source.match(/```\n.*?\n```|[^\n](?:[^\n]|\n(?=[^\n]))*/gs) ?? [];
  const lists = { claims: [], variants: {}, paragraphs: [], blocks: [], hints: [], choices: [] };
  /** @type {LessonSource} */
  const lesson = { id, chapter: "", scenario: "", fields: {}, ...lists };
  for (const line of head.split("\n")) {
    const [, name, variant, value] = /^([a-z]+)(?: (\w+))?: (.+)$/.exec(line) ?? [];
    if (!name || !value) throw new Error(`${id}.md: cannot read the line "${line}"`);
    if (name === "claim") lesson.claims.push(value);
    else if (name === "hint") lesson.hints.push(readPassage(value));
    else if (name === "choice") lesson.choices.push(readPassage(value));
    else if (variant) lesson.variants[variant] = value;
    else lesson.fields[name] = value;
  }
  lesson.blocks = body.map((block) => readBlock(block, lesson.paragraphs));
  return { ...lesson, scenario: lesson.fields.scenario ?? "" };
}

/**
 * @param {string} block
 * @param {Passage[][]} paragraphs A paragraph is added to these.
 * @returns {import("../www/site/parts/course/lesson").Block}
 */
function readBlock(block, paragraphs) {
  if (block === "<figure>") return { is: "figure" };
  if (block === "<cure>") return { is: "cure" };
  if (block.startsWith("## ")) return { is: "heading", text: block.slice(3) };
  if (block.startsWith("```")) return { is: "code", lines: readListing(block) };
  const text = block.replace(/^1\. /, "");
  return { is: "paragraph", place: paragraphs.push(readParagraph(text)) - 1, isNumbered: text !== block };
}

/** @param {string} block Each line has a margin of two columns, with a + if it is new. */
const readListing = (block) =>
  block
    .split("\n")
    .slice(1, -1)
    .map((line) => ({ text: line.slice(2), isNew: line.startsWith("+") }));

/** @param {string} text */
const readParagraph = (text) => text.split(/\n(?=<(?:if |else[ >]|always>))/).map(readPassage);

/**
 * @param {string} source
 * @returns {Passage}
 */
function readPassage(source) {
  const [, holds = "true", words = ""] = /^(?:<(?:else )?if (.+?) then>|<else>|<always>)?\s*(.*)$/s.exec(source) ?? [];
  /** @type {string[]} */
  const numbers = [];
  const text = words.replace(/\s+/g, " ").replace(/\{(.+?)\}/g, (_, expression) => `{${numbers.push(expression) - 1}}`);
  return { text, numbers, holds, isElse: source.startsWith("<else") };
}

/** @type {(expression: string, name: string) => boolean} */
const mentions = (expression, name) => new RegExp(`\\b${name}\\b`).test(expression);

/**
 * An expression from a lesson as the source of a function of its scope (see www/site/parts/course/scope.ts).
 * @param {LessonSource} lesson
 * @param {string} expression
 */
export function compileExpression(lesson, expression) {
  const names = [..."abcdefgh", ...HELPERS, ...Object.keys(lesson.variants)];
  return `({ ${names.filter((name) => mentions(expression, name)).join(", ")} }) => ${expression}`;
}

/**
 * A lesson as source. Expressions become code here, so that the page evaluates no text.
 * @param {LessonSource} lesson
 * @param {boolean} hasWords A page has its words in its HTML, and downloads only the rules.
 */
function compileLesson(lesson, hasWords) {
  const { id, chapter, scenario, blocks, fields } = lesson;
  /** @type {string[]} */
  const expressions = [];
  /** @param {string} expression */
  const code = (expression) => {
    expressions.push(expression);
    return compileExpression(lesson, expression);
  };
  /** @param {Passage} passage */
  const rule = ({ text, numbers, holds, isElse }) =>
    `{ ${hasWords ? `text: ${JSON.stringify(text)},` : ""} numbers: [${numbers.map(code)}], holds: ${code(holds)}, isElse: ${isElse} }`;
  const compiled = [
    `paragraphs: [${lesson.paragraphs.map((passages) => `[${passages.map(rule)}]`)}]`,
    `hints: [${lesson.hints.map(rule)}]`,
    `solved: ${code(fields.solved ?? "false")}`,
    ...(hasWords ? [`choices: [${lesson.choices.map(rule)}]`] : []),
  ];
  // The page runs the variants at every move of a slider, so it is spared those that only claims use.
  const variants = Object.fromEntries(
    Object.entries(lesson.variants).filter(([name]) => mentions(expressions.join(" "), name)),
  );
  const { title, summary, challenge, ask, extra, labels, tile, words: keywords } = fields;
  const [cures, lessons] = [fields.cure, fields.lessons].map((ids) => ids?.split(" ") ?? []);
  const words = {
    ...{ chapter, title, summary, challenge, ask, extra, labels, tile, keywords, blocks, cures, lessons },
    ...{ checks: checksOf(lesson), presentation: presentationOf(lesson) },
  };
  return `{ ...${JSON.stringify({ id, scenario, variants, ...(hasWords ? words : {}) })}, ${compiled} }`;
}

/**
 * @param {Record<string, LessonSource[]>} lists
 * @param {boolean} hasWords
 */
export function lessonsModule(lists, hasWords) {
  const exports = Object.entries(lists).map(
    ([name, lessons]) =>
      `export const ${name} = [\n${lessons.map((one) => compileLesson(one, hasWords)).join(",\n")}\n];`,
  );
  return `// @ts-nocheck\n${exports.join("\n")}\n`;
}
