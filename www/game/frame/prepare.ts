// Rewrites a game once, for all of its runs, and finds what would keep it from running in the frame.
import { Addresses, type ImportMap, importedUrl, resolved, urlOf } from "./addresses";
import { instrument } from "./instrument";
import { rewriteTags, withoutEntities } from "./markup";
import type { GameFiles, Manifest } from "./messages";
import { encodingOf, inlinePath, isScript, readText } from "./sources";

/** What the page's own scripts need, and the frame cannot give them. */
export interface Lacks {
  /** The addresses of scripts on other hosts. */
  remote: string[];
  /** Packages and source files that only a bundler can load. */
  unbuilt: string[];
}

export interface Prepared {
  manifest: Manifest;
  /** The text to serve in place of each script. */
  scripts: Map<string, string>;
  lacks: Lacks;
  /** The page lays itself out for a phone's width. */
  fitsPhones: boolean;
}

const RUNNABLE = /^(|module|(text|application)\/(x-)?(java|ecma)script\b.*)$/i;
const NEEDS_BUILD = /\.([cm]?ts|[jt]sx|vue|svelte)$/i;

function parsedMap(text: string): ImportMap {
  try {
    return Object(JSON.parse(text));
  } catch {
    // A browser ignores such a map too.
    return {};
  }
}

/** Takes the scripts, the import map and the base out of the entry. */
function readPage(source: string, entry: string) {
  const inline = new Map<string, string>();
  const linked: string[] = [];
  const importMap: ImportMap = {};
  let base: string | undefined;
  let fitsPhones = false;
  const html = rewriteTags(source, (tag) => {
    const { name, attributes, text = "" } = tag;
    const attribute = (key: string) => withoutEntities(attributes.get(key) ?? "").trim();
    if (name === "base") {
      if (attributes.has("href")) base ??= resolved(attribute("href"), urlOf(entry))?.href;
      return "remove";
    }
    if (name === "meta" && attribute("name") === "viewport") fitsPhones = true;
    // Icons, hints and manifests would only be listed as refused.
    if (name === "link" && !/stylesheet/i.test(attribute("rel")) && attribute("as") !== "style") return "remove";
    if (name !== "script") return undefined;
    if (attribute("type") === "importmap") {
      const { imports, scopes } = parsedMap(text);
      importMap.imports = { ...imports, ...importMap.imports };
      importMap.scopes = { ...scopes, ...importMap.scopes };
      return "remove";
    }
    if (!RUNNABLE.test(attribute("type"))) return undefined;
    if (!attributes.has("src")) {
      // In a file of its own, padded, its lines have the same numbers in every browser.
      const path = inlinePath(entry, inline.size);
      inline.set(path, source.slice(0, tag.textStart).replace(/[^\r\n]+/g, "") + text);
      attributes.set("src", urlOf(path));
      tag.text = "";
      if (attribute("type") !== "module") for (const ignored of ["defer", "async"]) attributes.delete(ignored);
    }
    linked.push(attribute("src"));
    return undefined;
  });
  return { html, inline, linked, importMap, fitsPhones, base: base ?? urlOf(entry) };
}

export async function prepare(files: GameFiles, entry: string): Promise<Prepared> {
  const page = files.get(entry) ?? new Blob();
  const encoding = await encodingOf(page);
  const { html, inline, linked, importMap, fitsPhones, base } = readPage(await readText(page, encoding), entry);
  const addresses = new Addresses([...files.keys(), ...inline.keys()], entry);
  const manifest: Manifest = { entry, html, base, importMap, styleSheets: new Map(), imports: new Map() };
  const scripts = new Map<string, string>();
  const [remote, unbuilt] = [new Set<string>(), new Set<string>()];

  async function rewrite(path: string): Promise<string[]> {
    const url = inline.has(path) ? base : urlOf(path);
    const imports: string[] = [];
    const source = inline.get(path) ?? (await readText(files.get(path) ?? new Blob(), encoding));
    const code = instrument(source, url, (specifier) => {
      const address = importedUrl(specifier, url, importMap, base);
      const target = address === undefined ? undefined : addresses.find(address, base);
      const canonical = target?.is === "file" ? urlOf(target.path) : (address ?? specifier);
      imports.push(canonical);
      return canonical;
    });
    scripts.set(path, `${code}\n//# sourceURL=${urlOf(path)}`);
    if (imports.length > 0) manifest.imports.set(path, imports);
    return imports;
  }

  // The list grows as it is read.
  const reached = new Set(linked.map((address) => resolved(address, base)?.href ?? ""));
  for (const address of reached) {
    const target = addresses.find(address, base);
    if (target.is === "blocked") remote.add(target.url);
    else if (address !== "" && !address.includes(":")) unbuilt.add(address);
    else if (target.is !== "file" || scripts.has(target.path)) continue;
    else if (NEEDS_BUILD.test(target.path)) unbuilt.add(target.path);
    else if (!/\.(json|css)$/i.test(target.path)) for (const next of await rewrite(target.path)) reached.add(next);
  }
  // Any other script may be loaded as the game runs. Those of packages are too many to rewrite on the chance.
  for (const [path, file] of files) {
    if (/\.css$/i.test(path)) manifest.styleSheets.set(path, await readText(file, encoding));
    else if (isScript(path) && !scripts.has(path) && !path.includes("node_modules/")) await rewrite(path);
  }
  return { manifest, scripts, fitsPhones, lacks: { remote: [...remote], unbuilt: [...unbuilt] } };
}
