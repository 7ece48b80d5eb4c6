// Your loop among other tabs and other people: whose draft is kept, and what a link brings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, until, visit } from "../helpers/browser.mjs";

const score = (page) => page.locator(".report-card:not([aria-busy]) .score strong:not(:empty)").textContent();
const stored = (page, slot) => page.evaluate((slot) => localStorage.getItem(`looplab.draft.${slot}`), slot);

test("a shared exercise has the sender's checks in any language, and an edit loses no attempt", async (t) => {
  const sender = await visit(t, "your-loop/");
  await sender.getByRole("button", { name: "A cap of 60 that gives 48" }).click();
  const numbers = (await score(sender)).match(/\d+/g);
  await sender.getByRole("button", { name: "Share", exact: true }).click();
  const link = await sender.getByRole("dialog").locator("textarea").first().inputValue();

  const page = await open(t, link.replace("lang=en", "lang=zh"));
  await until(() => page.url().includes("/zh/"));
  assert.deepEqual((await score(page)).match(/\d+/g).toSorted(), numbers.toSorted());

  await page.evaluate(() => localStorage.setItem("looplab.draft.cap-of-48", "// my attempt"));
  await page.locator(".cm-content").press("x");
  await page.locator("#earlier-drafts option", { hasText: "// my attempt" }).waitFor({ state: "attached" });
  assert.match(await stored(page, "cap-of-48"), /interval/);
});

test("the page says when another tab's draft is moved, and for as long as a draft is not stored", async (t) => {
  const page = await visit(t, "your-loop/");
  const editor = page.locator(".cm-content");
  await editor.waitFor();
  await page.evaluate(() => localStorage.setItem("looplab.draft.own", "// from the other tab"));
  await editor.press("x");
  await page.getByText("Another tab had changed this draft").waitFor();

  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("ballast", (localStorage.getItem("ballast") ?? "") + "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await editor.press("y");
  await page.getByRole("button", { name: "A spiral" }).click();
  const warning = page.getByText("storage is full");
  await warning.waitFor();
  const asksToStay = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await asksToStay());

  await page.evaluate(() => localStorage.removeItem("ballast"));
  await page.getByLabel("Earlier drafts").selectOption("0");
  await page.getByRole("button", { name: "Remove the opened draft" }).click();
  assert.deepEqual([await warning.count(), await asksToStay()], [0, false]);
  assert.equal(await stored(page, "own"), "// from the other tab");
  assert.doesNotMatch(await page.locator("#earlier-drafts").textContent(), /other tab/);
});
