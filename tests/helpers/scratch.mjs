import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder outside the checkout, removed after the test. Its name has a space, as many users' folders do. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "looplab test-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, write };
}
