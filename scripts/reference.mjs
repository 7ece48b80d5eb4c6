// The table of keys in docs/scenarios.md, from the core's own.
import { readFileSync } from "node:fs";

const START = "<!-- keys: written by `npm run docs` -->";
const END = "<!-- end of keys -->";

/** @param {import("../www/core/wasm").KeyEntry} key */
function row({ name, choices, ranges, may_be_off: mayBeOff, shared, live, help, default: fallback }) {
  const limits = ranges.map(({ part, min, max }) => `${part} ${min} to ${max}`.trim());
  const values =
    choices.length > 0
      ? choices.map((choice) => `\`${choice}\``)
      : [ranges[0]?.part ? `a list (${limits.join("; ")})` : limits[0]];
  const notes = [shared && "shared", live && "live"].filter(Boolean).join(", ");
  const accepted = [...values, ...(mayBeOff ? ["`off`"] : [])].join(", ");
  return `| \`${name}\` | \`${fallback}\` | ${accepted} | ${notes} | ${help.replaceAll("*", "\\*")} |`;
}

/** The page as it should be. Needs a build. */
export function scenarioReference() {
  /** @type {import("../www/core/wasm").Catalogue} */
  const { keys } = JSON.parse(readFileSync("build/catalogue.json", "utf8"));
  const tables = [...new Set(keys.map((key) => key.group))].map((group) => {
    const rows = keys.filter((key) => key.group === group).map(row);
    return [`### ${group}`, "", "| Key | Default | Values | | Meaning |", "|---|---|---|---|---|", ...rows].join("\n");
  });
  const page = readFileSync("docs/scenarios.md", "utf8");
  return [page.slice(0, page.indexOf(START)) + START, ...tables, page.slice(page.indexOf(END))].join("\n\n");
}
