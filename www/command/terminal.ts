// All that the command prints passes through here, so that no text from a file, a name or a link can drive the terminal.

/** Lines, or the pieces of one line that is too long to hold. A newline inside either is not a line break. */
export type Output = string[] | Generator<string>;

/** Control codes, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** JSON holds none of those that become a space, and reads an escape as its character, so its values are unchanged. */
const cleaned = (text: string): string =>
  text.replace(UNSAFE, (unsafe) => (unsafe < " " ? " " : `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`));

// Unheard, the error of a closed stream would end the process with an exit code of its own.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

/** Writes to stdout as it is. Returns false if the reader has gone, as after `| head`, which is no fault. */
export function writeOut(content: string | Uint8Array): Promise<boolean> {
  return new Promise((resolve, reject) =>
    process.stdout.write(content, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== "EPIPE") reject(new Error(`The output could not be written: ${error.message}`));
      else resolve(!error);
    }),
  );
}

export async function print(output: Output): Promise<void> {
  if (Array.isArray(output)) {
    if (output.length === 0 || !(await writeOut(output.map(cleaned).join("\n")))) return;
  } else {
    for (const piece of output) if (!(await writeOut(cleaned(piece)))) return;
  }
  // Node does not notice a write that a full disk cuts short, but the one after it fails.
  await writeOut("\n");
}

/** One line on stderr. */
export function printAside(line: string): void {
  process.stderr.write(`${cleaned(line)}\n`);
}

/** Writes over the last line of a terminal's stderr, and leaves the cursor at its start. */
export function printInPlace(line: string): void {
  process.stderr.write(`${cleaned(line)}\r`);
}
