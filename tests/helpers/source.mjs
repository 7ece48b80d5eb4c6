import { buildSync } from "esbuild";

/** Imports a TypeScript module of the source, which the package does not export. */
export function importSource(file) {
  const [bundled] = buildSync({ entryPoints: [file], bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(bundled.text)}`);
}
