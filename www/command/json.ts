import type { Report } from "../types";

const ROWS_AT_ONCE = 10_000;

/** `JSON.stringify` in pieces. A million rows as one string would take more memory than the rows do. */
export function* reportJson({ lanes, ...heading }: Report, capture: object | undefined): Generator<string> {
  const opened = (object: object) => JSON.stringify(object).slice(0, -1);
  yield `${opened(heading)},"lanes":[`;
  for (const [lane, { rows, ...figures }] of lanes.entries()) {
    yield (lane > 0 ? "," : "") + opened(figures) + (rows ? ',"rows":[' : "");
    for (let from = 0; rows && from < rows.length; from += ROWS_AT_ONCE)
      yield (from > 0 ? "," : "") + JSON.stringify(rows.slice(from, from + ROWS_AT_ONCE)).slice(1, -1);
    yield rows ? "]}" : "}";
  }
  yield capture ? `],"capture":${JSON.stringify(capture)}}` : "]}";
}
