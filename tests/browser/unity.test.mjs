// Unity's lessons and fields, as a visitor meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, leave, report, seek, until, visit } from "../helpers/browser.mjs";

async function sandboxWith(t, keys) {
  const page = await visit(t, `sandbox/#v=1&${keys}&end`);
  const fieldOf = (name) => {
    const field = page.locator("#sandbox-settings .field", { has: page.locator(`[name=${name}]`) });
    return { entry: field.getByRole("textbox"), problem: field.locator(".problem"), help: field.locator(".help") };
  };
  return { page, fieldOf, scenario: async () => (await report(page.locator("#sandbox-figure"))).scenario };
}

test("an engine's clamp is shown and read in seconds, and ours needs its unit", async (t) => {
  for (const loop of ["unity", "bevy", "monogame", "pixi"]) {
    const { page, fieldOf, scenario } = await sandboxWith(t, `loop=${loop}&clamp=off`);
    await enter(fieldOf("clamp").entry, "0.2");
    assert.match(await scenario(), /clamp=200ms/, loop);
    assert.equal(await fieldOf("clamp").entry.inputValue(), "0.2s");
    await leave(page);
  }
  const { entry, problem } = (await sandboxWith(t, "loop=unity,catch-up")).fieldOf("clamp");
  await enter(entry, "0.2");
  assert.match(await problem.textContent(), /^Clamp: "0.2" needs its unit/);
});

test("Unity's fields keep to its words in their errors and their help", async (t) => {
  // The second lane has no step, and so no say in how one is shown.
  const { fieldOf } = await sandboxWith(t, "loop=unity,capped");
  const [step, clamp] = [fieldOf("tick"), fieldOf("clamp")];
  assert.equal(await step.entry.inputValue(), "0.02s");
  assert.match(await step.help.textContent(), /The step: .* in seconds/);
  await enter(step.entry, "50");
  assert.match(await step.problem.textContent(), /^Fixed Timestep: "50" is out of range/);
  await enter(clamp.entry, "soon");
  assert.match(await clamp.problem.textContent(), /^Maximum Allowed Timestep: cannot read/);
  await enter(clamp.entry, "0.01");
  assert.equal(await clamp.entry.inputValue(), "0.02s");
  assert.match(await clamp.help.textContent(), /has been raised/);
});

test("the lifecycle's buttons follow its objects, and end its script", async (t) => {
  const figure = (await visit(t, "lessons/lifecycle/")).locator("#lifecycle loop-lab");
  const button = (name) => figure.getByRole("button", { name });
  await figure.getByRole("combobox", { name: "Playback" }).selectOption("1");
  await seek(figure, 5);
  await button("Enable A").waitFor();
  await button("Destroy B").click();
  await until(() => button("Disable B").isDisabled());
  await button("Spawn B").click();
  await until(async () => (await report(figure)).lanes[0].frames > 20);
  const [lane] = (await report(figure)).lanes;
  assert.deepEqual([lane.awakeCalls, lane.enableCalls, lane.destroyCalls], [3, 2, 1]);
  assert.ok(await button("Disable B").isEnabled());
});
