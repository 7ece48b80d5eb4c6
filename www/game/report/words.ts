// The report's own words, as data, so that a saved report can carry them in its language.
import type { Say } from "../../core/words";

export const reportWords = (t: Say) => ({
  holds: t("Holds"),
  fails: t("Fails"),
  untold: t("Could not tell"),
  play: t("Play"),
  pause: t("Pause"),
  time: t("Time"),
  measured: t("The frame that was measured"),
  outlined: t("The outline marks the part that is off."),
  parts: t("What is off, and the line that draws it"),
  untoldOutlined: t("The outline marks the part that could not be judged."),
  untoldParts: t("What could not be judged, and the line that draws it"),
  line: t("{0}, line {1}"),
  calledFrom: t("called from"),
  otherChecks: t("The other checks"),
  checks: t("The checks"),
  speeds: t("Speed against 60 Hz, of the part that is furthest off"),
  notes: t("Also seen"),
  blocked: t("Blocked addresses"),
  missing: t("Files that the game asked for and does not have"),
  unchecked: t("Not checked"),
});

export type ReportWords = ReturnType<typeof reportWords>;
