// Every example in the manual is run, and prints what its page shows. tests/helpers/manual/pages.mjs says how to mark one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runExamples } from "../helpers/manual/examples.mjs";
import { PAGES, read } from "../helpers/manual/pages.mjs";

for (const page of PAGES) test(`the examples in ${page} run`, (t) => runExamples(t, read(page)));

const block = (info, text) => `~~~${info}\n${text}\n~~~\n`;
const figure = (inside) => block("html", `<loop-lab>${inside}</loop-lab>`);
const printing = (shown) => block("sh", `node -p '["a", "b", "c"].join("\\n")'`) + block("text output", shown);

test("an example that is broken, or would be passed over, fails", async (t) => {
  const lesson = "scenario: loop=frame duration=1s\nclaim: a.frames > 1000\nsolved: false\nsolution: cpu=50%";
  const yours = '<loop-lab loop="yours"><script type="text/looplab">lab.draw()</script></loop-lab>';
  const broken = [
    [block("sh", "looplab run tik=30\nnode -v"), /"tik" is unknown/],
    [block("sh exit=2", "node -v"), /exited with 0/],
    [printing("a\nb"), /But it prints/],
    [printing("…\nc\n…"), /But it prints/],
    [printing("a\n.\nc"), /But it prints/],
    [block("js", 'import { simulat } from "looplab";'), /simulat/],
    [block("js file=a.js", "1"), /No later example uses/],
    [figure("") + block("js browser", 'document.querySelector("loop-lab").stop()'), /not a function/],
    [block("html", '<loop-lab secne="wall"></loop-lab>'), /Did you mean scene/],
    [block("html", '<iframe src="/looplab/embed.html?lesson=none"></iframe>'), /"none" is unknown/],
    [block("html", '<script src="/looplab/none.js"></script>'), /no \/none.js/],
    [block("html", yours), /code stopped/],
    [figure('<loop-note lane="3">a</loop-note>'), /no lane "3"/],
    [figure('<loop-note><loop-cue set="tick=0Hz">a</loop-cue></loop-note>'), /out of range/],
    [block("scenario", "change=1s:cpu:50%,25%"), /cannot change to 2 values/],
    [block("link", "#v=1&loop=frame"), /cut off/],
    [block("lesson", lesson), /\n\na.frames > 1000/],
    ["Write `clamp=100`.", /needs its unit/],
    [block("", "looplab run"), /cannot be run/],
    [block("sh", "true"), /Only looplab and node/],
    [block("text", "looplab run"), /needs its language/],
    [block("sh not-run", "looplab run"), /must say why/],
  ];
  for (const [markdown, reason] of broken) await assert.rejects(runExamples(t, markdown), reason, markdown);
  await runExamples(t, printing("a\n…"));
});
