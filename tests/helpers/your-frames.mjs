// What a visitor does on the page Your frames.
import { visit } from "./browser.mjs";

/** Names and contents, in turn. Contents are text, or a list of bytes. */
export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    const part = (content) => (Array.isArray(content) ? Uint8Array.from(content) : content);
    for (let i = 0; i < files.length; i += 2)
      transfer.items.add(new File([part(files[i + 1])], files[i], { lastModified: 1 }));
    return transfer;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Returns whether the page took the paste for itself. */
export const paste = (target, text) =>
  target.evaluate((element, text) => {
    const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true, composed: true });
    Object.defineProperty(event, "clipboardData", { value: { getData: () => text } });
    return !element.dispatchEvent(event);
  }, text);

/** Drags over the chart, between two shares of the capture. */
export async function drag(page, from, to) {
  const chart = page.locator(".frame-chart canvas");
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width } = await chart.boundingBox();
  const at = (share) => [x + 52 + (width - 64) * share, y + 80];
  await page.mouse.move(...at(from));
  await page.mouse.down();
  await page.mouse.move(...at(to), { steps: 3 });
  await page.mouse.up();
}

export async function withSample(t, options) {
  const page = await visit(t, "your-frames/", options);
  await page.getByRole("button", { name: "generated sample" }).click();
  await page.getByText("Isolated hitches: 3").waitFor();
  return { page, figure: page.locator("#replay") };
}
