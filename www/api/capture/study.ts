// All that is known of a capture before any lane's settings come into it.
import type { Say } from "../../core/words";
import type { Capture } from "../../types";
import { type Bottleneck, detectRefresh, findBottleneck } from "./display";
import { type Statistics, statistics } from "./statistics";
import { type Survey, survey } from "./survey";

export interface Study {
  capture: Capture;
  figures: Statistics;
  survey: Survey;
  refreshHz: number | undefined;
  bottleneck: Bottleneck | undefined;
}

/** A pass over a million frames takes a noticeable moment, so a page gets a turn before each. */
const inOwnTask = <T>(work: () => T): Promise<T> => new Promise((resolve) => setTimeout(resolve)).then(work);

export async function study(capture: Capture, t: Say): Promise<Study> {
  const figures = await inOwnTask(() => statistics(capture.frameMs));
  const surveyed = await inOwnTask(() => survey(capture.frameMs, figures.medianMs));
  const refreshHz = await inOwnTask(() => detectRefresh(capture, surveyed));
  const bottleneck = findBottleneck(capture, figures.meanMs, refreshHz, t);
  return { capture, figures, survey: surveyed, refreshHz, bottleneck };
}
