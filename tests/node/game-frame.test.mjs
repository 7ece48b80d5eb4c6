// How a game's files are found and rewritten for the page's frame.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { importSource } from "../helpers/source.mjs";

const [{ Addresses, importedUrl, urlOf }, { instrument }, { rewriteCss, rewriteTags }, { prepare }] = await Promise.all(
  ["addresses", "instrument", "markup", "prepare"].map((name) => importSource(`www/game/frame/${name}.ts`)),
);

const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, new Blob([text])]));

test("an address leads to the file that a server would give", () => {
  const paths = ["dist/index.html", "dist/assets/a.js", "assets/a.js", "dist/Art/Big ship (1).png", "dist/100%.txt"];
  const addresses = new Addresses(paths, paths[0]);
  const file = (path) => ({ is: "file", path });
  for (const [address, wanted] of [
    ["assets/a.js?v=2#top", file("dist/assets/a.js")],
    ["/assets/a.js", file("dist/assets/a.js")],
    ["/my-game/assets/a.js", file("dist/assets/a.js")],
    ["../assets/a.js", file("assets/a.js")],
    ["art\\big%20SHIP (1).png", file(paths[3])],
    [urlOf(paths[3]), file(paths[3])],
    ["100%.txt", file("dist/100%.txt")],
    ["a.js", { is: "missing", path: "dist/a.js" }],
    ["//cdn.example/assets/a.js", { is: "blocked", url: "https://cdn.example/assets/a.js" }],
    ["data:,", { is: "own" }],
    ["#gradient", { is: "own" }],
  ])
    assert.deepEqual(addresses.find(address, urlOf(paths[0])), wanted, address);
});

test("an import follows the game's own map", () => {
  const map = { imports: { e: "./lib/e.js", "e/": "./lib/e/" }, scopes: { "./old/": { e: "./lib/e1.js" } } };
  const imported = (specifier, from) => importedUrl(specifier, urlOf(from), map, urlOf("index.html"));
  assert.deepEqual(
    [imported("e", "a/b.js"), imported("e/x.js", "a/b.js"), imported("e", "old/b.js"), imported("./e", "a/b.js")],
    ["lib/e.js", "lib/e/x.js", "lib/e1.js", "a/e"].map(urlOf),
  );
  assert.equal(imported("other", "a/b.js"), undefined);
});

test("a rewritten script does the same, on the same lines, and calls the guard in each turn", () => {
  const source = `let out = [], i = 0, location = { href: "own" }, ship = { location }, none
    outer: for (const a of [1, 2]) for (;;) continue outer
    do out.push(i++); while (i < 2)
    if (i) while (i--) out.push(location.href); else out.push("never")
    while (i++ < 0);ship.location.href += "!"
    out.push((() => { return(ship).location.href })(), none?.location.href, "while (1) {}")
    out.join()`;
  const code = instrument(source, "own.js", String);
  let turns = 0;
  const helpers = { __looplabGuard: () => turns++, __looplabFrame: { at: (value) => value } };
  assert.equal(runInNewContext(code, helpers), runInNewContext(source));
  assert.deepEqual([turns, code.split("\n").length], [9, source.split("\n").length]);
  assert.equal(instrument("while (", "own.js", String), "while (");
});

test("only real tags and addresses are rewritten", () => {
  const html = `<!-- <img src=a> --><script>"<img src=b>"</script><IMG alt='1 > "0"' SRC=c><p title=it's><img src="d"/>`;
  const upper = ({ attributes }) => void (attributes.has("src") && attributes.set("src", `x${attributes.get("src")}`));
  assert.equal(
    rewriteTags(html, upper),
    `<!-- <img src=a> --><script>"<img src=b>"</script><img alt="1 > &quot;0&quot;" src="xc"><p title=it's><img src="xd"/>`,
  );
  assert.equal(
    rewriteCss(`@import 'a';/* url(b) */p{top:URL( c\\ d ),url("e(1)")}`, (address) => `x${address}`),
    `@import url("xa");/* url(b) */p{top:url("xc d"),url("xe(1)")}`,
  );
});

test("an inline script keeps its line, and the page's encoding", async () => {
  const page = (charset) => `<meta charset="${charset}">\r\n<p>\n<script>\nsay("你")</script>`;
  const saved = [
    Buffer.from(page("gbk").replace("你", "\xc4\xe3"), "latin1"),
    Buffer.from(`\uFEFF${page("gbk")}`, "utf16le"),
    `\uFEFF${page("gbk")}`,
    page("no such thing"),
  ];
  for (const bytes of saved) {
    const { scripts } = await prepare(new Map([["index.html", new Blob([bytes])]]), "index.html");
    assert.equal([...scripts.values()][0].split("\n")[3], 'say("你")');
  }
});

test("what needs a build or the network is named", async () => {
  const files = filesOf({
    "index.html": `<script type="importmap">{"imports":{"three":"https://cdn.example/three.js"}}</script>
      <script src="https://cdn.example/p5.js"></script><script type="module" src="/src/main.js"></script>`,
    "src/main.js": 'import "three"; import "phaser"; import "./ship.ts"; import "./main.js"',
    "src/ship.ts": "",
    "vite.config.js": 'import "vite"',
  });
  assert.deepEqual((await prepare(files, "index.html")).lacks, {
    remote: ["https://cdn.example/p5.js", "https://cdn.example/three.js"],
    unbuilt: ["phaser", "src/ship.ts"],
  });
});
