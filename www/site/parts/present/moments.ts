// The moments of a lesson's run at which a presenter stops.
import type { Stepper } from "../../../core/wasm";

export interface Moment {
  ms: number;
  /** What the simulation says has happened, if it is an incident. */
  caption: string;
}

/** A slow lane has an incident in every frame, and a talk needs only the first of each kind. */
const MOST_SEARCHES = 8;

function incidentsOf(copy: Stepper, endMs: number): Moment[] {
  const found = new Map<string, Moment>();
  for (let search = 0; search < MOST_SEARCHES; search++) {
    const before = copy.playhead();
    copy.next_incident();
    while (copy.seek_on());
    const { playhead: ms, incident } = copy.transport();
    if (ms <= before || ms >= endMs || !incident) break;
    // The sentence begins with the lane's name, in which numbers matter.
    const kind = incident.replace(/\d+(?!.*[:：])/g, "");
    if (!found.has(kind)) found.set(kind, { ms, caption: incident });
  }
  return [...found.values()];
}

/** Its start, the `times` that its text names, its incidents if those are its subject, and its outcome. */
export function momentsOf(stepper: Stepper, times: string[], endMs: number, hasIncidents: boolean): Moment[] {
  const copy = stepper.copy();
  try {
    const plain = [0, ...times.map((time) => copy.moment("at", time)), endMs].map((ms) => ({ ms, caption: "" }));
    const all = [...plain, ...(hasIncidents ? incidentsOf(copy, endMs) : [])];
    return [...new Map(all.map((moment) => [moment.ms, moment])).values()].sort((a, b) => a.ms - b.ms);
  } finally {
    copy.free();
  }
}
