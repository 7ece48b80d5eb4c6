import { readdirSync } from "node:fs";

/** The address of every page of the English site. Each has a twin under zh/. */
export const englishPages = () =>
  readdirSync("dist", { recursive: true })
    .filter((file) => file.endsWith(".html") && !/^(zh\/|embed\.html)/.test(file))
    .map((file) => file.replace("index.html", ""));
