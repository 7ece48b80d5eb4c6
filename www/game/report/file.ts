// A game's result as one HTML file that contacts nobody. It needs no DOM, so the command can write it too.
import script from "report-source";
import { ENGLISH, type Language } from "../../core/words";
import type { GameResult } from "../protocol";
import css from "./file.css";
import { reportWords } from "./words";

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function reportHtml(result: GameResult, gameName: string, { tag, t }: Language = ENGLISH): string {
  const title = escaped(t("looplab's check of {0}", gameName));
  const data = JSON.stringify({ result, words: reportWords(t) }).replaceAll("<", "\\u003c");
  const { summary, checks } = result.report;
  const plain = [summary, ...checks.map(({ title, detail }) => `${title}: ${detail}`)];
  return `<!doctype html>
<html lang="${tag}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${css}</style>
<main>
<h1>${title}</h1>
<noscript>${plain.map((line) => `<p>${escaped(line)}</p>`).join("")}</noscript>
</main>
<script id="result" type="application/json">${data}</script>
<script>${script}</script>
</html>
`;
}
