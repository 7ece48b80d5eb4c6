// The script of a saved report. It shows the data that is in the same file.
import type { GameResult } from "../protocol";
import { reportView } from "./view";
import type { ReportWords } from "./words";

const { result, words }: { result: GameResult; words: ReportWords } = JSON.parse(
  document.getElementById("result")?.textContent ?? "",
);
document.querySelector("main")?.append(reportView(result, words));
