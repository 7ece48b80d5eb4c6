import { importSource } from "../helpers/source.mjs";

export const { listingOf, starterOf, TEXTBOOK_LOOPS } = await importSource("www/element/listings/index.ts");
export const NAMES = { js: "JavaScript", cs: "C#", cpp: "C++" };
