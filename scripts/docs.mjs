// `npm run docs`: rewrites the table of keys, and draws the README's animation again.
import { writeFileSync } from "node:fs";
import { scenarioReference } from "./reference.mjs";
import { run } from "./shell.mjs";

writeFileSync("docs/scenarios.md", scenarioReference());
run("node", "dist/cli.js", "render", "lesson=hiccup", "--width", "800", "--out", "docs/hiccup.gif");
