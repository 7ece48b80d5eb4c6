// The file that `--out` or `--report` names. It is replaced whole or not at all, and never if the command reads it.
import { randomUUID } from "node:crypto";
import {
  accessSync,
  type BigIntStats,
  constants,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { open, rename, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, sep } from "node:path";
import { writeOut } from "./terminal";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

type Content = string | Uint8Array;

export interface OutFile {
  /** Nothing else may then be printed. */
  isStdout: boolean;
  write(content: Content): Promise<void>;
}

const statusOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });
const isSame = (one?: BigIntStats, other?: BigIntStats) => !!one && one.dev === other?.dev && one.ino === other.ino;

/** Refuses at once what could not be written, because the work may be long. */
export function outFile(path: string, inputs: string[], flag = "out"): OutFile {
  const status = statusOf(path);
  if (status?.isDirectory()) throw new Error(`--${flag}: "${path}" is a folder.`);
  const input = inputs.find((each) => isSame(status, statusOf(each)));
  if (input !== undefined)
    throw new Error(`--${flag}: "${path}" would overwrite "${input}", which this command reads.`);
  const isStdout = isSame(status, fstatSync(1, { bigint: true }));
  if (isStdout && !status?.isFile()) return { isStdout, write: async (content) => void (await writeOut(content)) };
  // A pipe or a device has nothing to lose, and must not be replaced.
  const isReplaced = !status || status.isFile();
  const target = isReplaced ? beyondLinks(path) : path;
  try {
    if (status) accessSync(target, constants.W_OK);
    if (isReplaced) accessSync(dirname(target), constants.W_OK);
  } catch {
    throw new Error(`--${flag}: cannot write "${path}". Check that its folder exists, and that you may write to both.`);
  }
  const write = (content: Content) =>
    (isReplaced ? replace(target, content) : writeFile(target, content)).catch(({ message }: Error) => {
      const kept = status?.isFile() ? " The old file is as it was." : "";
      throw new Error(`--${flag}: could not write "${path}" (${message}).${kept}`);
    });
  return { isStdout, write };
}

/** The file at the end of any symbolic links, which need not exist yet. */
function beyondLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const next = readlinkSync(path);
  // Joining would fold `..` away, which is wrong after a folder that is a link.
  return beyondLinks(isAbsolute(next) ? next : dirname(path) + sep + next);
}

/** Writes a file beside `target`, with its owner and permissions, and then moves that into its place. */
async function replace(target: string, content: Content): Promise<void> {
  const old = statSync(target, { throwIfNoEntry: false });
  const temporary = join(realpathSync.native(dirname(target)), `.looplab-${randomUUID()}`);
  const cleanUp = () => {
    rmSync(temporary, { force: true });
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals) => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  try {
    const file = await open(temporary, "wx", old?.mode);
    try {
      // Only root may give a file away, and some file systems have no owners or permissions.
      if (old) await file.chown(old.uid, old.gid).catch(() => {});
      if (old) await file.chmod(old.mode).catch(() => {});
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } finally {
    cleanUp();
  }
}
