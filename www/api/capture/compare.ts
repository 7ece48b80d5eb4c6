// Two captures compared, as plain data, for the package and the command.
import { ENGLISH } from "../../core/words";
import type { CaptureOptions, CaptureSource, ComparedCapture, Comparison } from "../../types";
import { type Study, studyCapture } from "./study";

function described({ about: { format, stream, warnings }, frameMs, ask }: Study): ComparedCapture {
  return { summary: ask((core) => core.summary()), format, stream, frames: frameMs.length, warnings };
}

/** An error starts with the name of the capture that it is about. */
export async function compareCaptures(
  sources: [before: CaptureSource, after: CaptureSource],
  options: CaptureOptions,
  names = ["before", "after"],
): Promise<Comparison> {
  const studies: Study[] = [];
  const study = async (index: 0 | 1) => {
    const onProgress = (share: number) => options.onProgress?.((index + share) / 2);
    const studied = await studyCapture(sources[index], { ...options, onProgress }, ENGLISH).catch((error) => {
      if (error?.name === "CaptureError") error.message = `${names[index]}: ${error.message}`;
      throw error;
    });
    studies.push(studied);
    return studied;
  };
  try {
    const [before, after] = [await study(0), await study(1)];
    const { verdict, text, notes, rows } = before.ask((earlier) => after.ask((later) => later.compared_with(earlier)));
    return { verdict, text, notes, rows, before: described(before), after: described(after) } as Comparison;
  } finally {
    for (const each of studies) each.free();
  }
}
