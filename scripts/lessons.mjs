// Reads the lesson files. docs/architecture.md describes their format.
import { readFileSync } from "node:fs";

const FOLDER = new URL("../src/lessons/", import.meta.url);

/**
 * @typedef {object} LessonSource
 * @property {string} id
 * @property {string} chapter Empty for a lesson outside the course.
 * @property {Record<string, string>} fields
 * @property {string[]} claims
 * @property {Record<string, string>} variants
 * @property {string[]} paragraphs With `{0}`, `{1}`... in place of expressions.
 * @property {string[]} numbers The expressions, by slot.
 */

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
  const lesson = { id, chapter, fields: {}, claims: [], variants: {}, paragraphs: [], numbers: [] };
  for (const line of head.split(/\r?\n/)) {
    const [, name, variant, value] = /^([a-z]+)(?: (\w+))?: (.+)$/.exec(line) ?? [];
    if (!name || !value) throw new Error(`${id}.md: cannot read the line "${line}"`);
    if (name === "claim") lesson.claims.push(value);
    else if (variant) lesson.variants[variant] = value;
    else lesson.fields[name] = value;
  }
  /** @type {(match: string, expression: string) => string} */
  const slot = (_, expression) => `{${lesson.numbers.push(expression) - 1}}`;
  lesson.paragraphs = body.map((text) => text.replace(/\s+/g, " ").replace(/\{(.+?)\}/g, slot));
  return lesson;
}

/**
 * An expression from a lesson as the source of a function of its scope (see www/course/scope.ts).
 * @param {LessonSource} lesson
 * @param {string} expression
 */
export function compileExpression(lesson, expression) {
  const names = [..."abcdefgh", "near", "fixed", ...Object.keys(lesson.variants)];
  return `({ ${names.filter((name) => new RegExp(`\\b${name}\\b`).test(expression)).join(", ")} }) => ${expression}`;
}

/**
 * The course's prose as a module. Expressions become code here, so that the page evaluates no text.
 * @param {LessonSource[]} lessons
 */
export function courseModule(lessons) {
  /** @param {LessonSource} lesson */
  const entry = (lesson) => {
    const { id, chapter, paragraphs, variants, fields, numbers } = lesson;
    const data = JSON.stringify({
      id,
      chapter,
      paragraphs,
      variants,
      title: fields.title,
      challenge: fields.challenge,
      extra: fields.extra,
    });
    const functions = numbers.map((expression) => compileExpression(lesson, expression));
    return `{ ...${data}, numbers: [${functions.join(", ")}], solved: ${compileExpression(lesson, fields.solved ?? "false")} }`;
  };
  const entries = lessons.filter((lesson) => lesson.chapter).map(entry);
  return `// @ts-nocheck\nexport const course = [\n${entries.join(",\n")}\n];\n`;
}
