// Reading the pages that are written by hand, and writing into dist/.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export const fragment = (name: string): string => readFileSync(`www/site/writer/html/${name}.html`, "utf8");

export function writeFile(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(`dist/${path}`), { recursive: true });
  writeFileSync(`dist/${path}`, content);
}
