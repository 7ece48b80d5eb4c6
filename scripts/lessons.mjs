// Reads the lesson files. docs/architecture.md describes their format.
import { readFileSync } from "node:fs";

const FOLDER = new URL("../src/lessons/", import.meta.url);

/**
 * @typedef {object} Passage Sentences that are true or false together.
 * @property {string} text With `{0}`, `{1}`... in place of expressions.
 * @property {string[]} numbers The expressions, by slot.
 * @property {string} holds The expression under which the text is true.
 */

/**
 * @typedef {object} LessonSource
 * @property {string} id
 * @property {string} chapter Empty for a lesson outside the course.
 * @property {Record<string, string>} fields
 * @property {string[]} claims
 * @property {Record<string, string>} variants
 * @property {Passage[][]} paragraphs
 * @property {Passage[]} hints Each says why an answer that looks right is not.
 */

const HELPERS = ["near", "fixed", "has", "keepsTime"];

/** @returns {LessonSource[]} */
export function readLessons() {
  let chapter = "";
  const lessons = [];
  for (const line of readFileSync(new URL("course.txt", FOLDER), "utf8").split(/\r?\n/)) {
    if (line.startsWith("# ")) chapter = line.slice(2);
    else if (line) lessons.push(readLesson(line, chapter));
  }
  return lessons;
}

/**
 * @param {string} id
 * @param {string} chapter
 * @returns {LessonSource}
 */
function readLesson(id, chapter) {
  const [head = "", ...body] = readFileSync(new URL(`${id}.md`, FOLDER), "utf8")
    .trim()
    .split(/(?:\r?\n){2}/);
  /** @type {LessonSource} */
  const lesson = { id, chapter, fields: {}, claims: [], variants: {}, paragraphs: body.map(readParagraph), hints: [] };
  for (const line of head.split(/\r?\n/)) {
    const [, name, variant, value] = /^([a-z]+)(?: (\w+))?: (.+)$/.exec(line) ?? [];
    if (!name || !value) throw new Error(`${id}.md: cannot read the line "${line}"`);
    if (name === "claim") lesson.claims.push(value);
    else if (name === "hint") lesson.hints.push(readPassage(value));
    else if (variant) lesson.variants[variant] = value;
    else lesson.fields[name] = value;
  }
  return lesson;
}

/** @param {string} text */
const readParagraph = (text) => text.split(/\r?\n(?=<(?:if |always>))/).map(readPassage);

/**
 * @param {string} source
 * @returns {Passage}
 */
function readPassage(source) {
  const [, holds = "true", words = ""] = /^(?:<if (.+?) then>|<always>)?\s*(.*)$/s.exec(source) ?? [];
  /** @type {string[]} */
  const numbers = [];
  const text = words.replace(/\s+/g, " ").replace(/\{(.+?)\}/g, (_, expression) => `{${numbers.push(expression) - 1}}`);
  return { text, numbers, holds };
}

/** @type {(expression: string, name: string) => boolean} */
const mentions = (expression, name) => new RegExp(`\\b${name}\\b`).test(expression);

/**
 * An expression from a lesson as the source of a function of its scope (see www/course/scope.ts).
 * @param {LessonSource} lesson
 * @param {string} expression
 */
export function compileExpression(lesson, expression) {
  const names = [..."abcdefgh", ...HELPERS, ...Object.keys(lesson.variants)];
  return `({ ${names.filter((name) => mentions(expression, name)).join(", ")} }) => ${expression}`;
}

/**
 * The course's prose as a module. Expressions become code here, so that the page evaluates no text.
 * @param {LessonSource[]} lessons
 */
export function courseModule(lessons) {
  /** @param {LessonSource} lesson */
  const entry = (lesson) => {
    const { id, chapter, paragraphs, hints, fields } = lesson;
    /** @type {string[]} */
    const expressions = [];
    /** @param {string} expression */
    const code = (expression) => {
      expressions.push(expression);
      return compileExpression(lesson, expression);
    };
    /** @type {(passages: Passage[]) => string} */
    const list = (passages) =>
      `[${passages.map(({ text, numbers, holds }) => `{ text: ${JSON.stringify(text)}, numbers: [${numbers.map(code)}], holds: ${code(holds)} }`)}]`;
    const compiled = `paragraphs: [${paragraphs.map(list)}], hints: ${list(hints)}, solved: ${code(fields.solved ?? "false")}`;
    // The page runs the variants at every move of a slider, so it is spared those that only claims use.
    const variants = Object.fromEntries(
      Object.entries(lesson.variants).filter(([name]) => mentions(expressions.join(" "), name)),
    );
    const data = JSON.stringify({
      id,
      chapter,
      variants,
      title: fields.title,
      challenge: fields.challenge,
      extra: fields.extra,
    });
    return `{ ...${data}, ${compiled} }`;
  };
  const entries = lessons.filter((lesson) => lesson.chapter).map(entry);
  return `// @ts-nocheck\nexport const course = [\n${entries.join(",\n")}\n];\n`;
}
