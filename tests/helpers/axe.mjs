// Runs axe on a page.
import axe from "axe-core";

/** The library as a function of the window that it is to check. */
const INSTALLER = axe.source.slice(0, axe.source.lastIndexOf("(typeof window"));

/** Runs in the page. The function is kept in a second window, so it stays compiled from one page to the next. */
function install(source) {
  const keeper = open("", location.origin);
  keeper.installAxe ??= source && keeper.eval(source);
  if (!globalThis.axe) keeper.installAxe?.(window);
  return "axe" in globalThis;
}

/** What every rule finds wrong in the page, or in a part of it. */
export async function violations(page, selector) {
  if (!(await page.evaluate(install))) await page.evaluate(install, INSTALLER);
  // Describing the thousands of elements that pass would take longer than checking them.
  const found = await page.evaluate(
    async (selector) => (await axe.run(selector ?? document, { resultTypes: ["violations"] })).violations,
    selector,
  );
  return found.map(
    ({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => `${node.target} ${node.failureSummary}`)}`,
  );
}
