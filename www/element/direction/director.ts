// Keeps one figure's notes, listings and cues in step with its playhead.
import { scenarioError } from "../../core/refusal";
import type { Figure } from "../figure";
import type { Listener, Player } from "../player";
import type { Cue, Directed } from "./cue";
import rules from "./direction.css";
import { Listing } from "./listing";
import { checkAttributes, laneOf, linesOf, momentOf } from "./reading";

/** Any faster, and marks that followed every frame would only flicker. */
const FASTEST_FOLLOWED = 1 / 8;

interface Note {
  element: Element;
  fromMs: number;
  untilMs: number;
  lane: number | undefined;
  /** Of the listing for its lane. */
  listing: Listing | undefined;
  lines: number[];
}

function readNote(element: Element, listings: Listing[], player: Player): Note {
  checkAttributes(element, ["at", "until", "lane", "lines"], player);
  const lane = laneOf(element, "lane", player);
  const listing = listings.find((each) => each.follows(lane)) ?? listings[0];
  const [fromMs = 0, untilMs = Number.POSITIVE_INFINITY] = ["at", "until"].map((name) =>
    momentOf(element, name, player),
  );
  const { t } = player.language;
  if (untilMs <= fromMs) throw scenarioError(t("<loop-note>: until must be later than at."));
  return { element, fromMs, untilMs, lane, listing, lines: linesOf(element, "lines", listing?.length ?? 0, player) };
}

export class Director implements Listener, Directed {
  readonly #cues = new Set<Cue>();
  #listings: Listing[] = [];
  /** In order of time. */
  #notes: Note[] = [];
  #note: Note | undefined;
  /** The mark of the cue that is pointed at, which comes before a note's lane. */
  #pointed: string | undefined;
  /** The lines that have bars. */
  #marked = "";
  #bars: HTMLElement[] = [];

  constructor(
    readonly element: Element,
    readonly figure: Figure,
  ) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules);
    element.shadowRoot?.adoptedStyleSheets.push(sheet);
    figure.checkDirection = () => this.#read();
    figure.listeners.add(this);
    new ResizeObserver(() => {
      this.#marked = "";
      if (figure.player) this.#mark(figure.player);
    }).observe(figure.seats.listing);
  }

  add(cue: Cue): void {
    cue.directed = this;
    this.#cues.add(cue);
    if (this.figure.player) this.#attempt(() => cue.check(this.figure.player as Player));
  }

  /** For what was written before this script came. */
  recheck(): void {
    this.#attempt(() => this.#read());
  }

  point(mark: string | undefined): void {
    this.#pointed = mark;
    this.#attempt(() => this.#light());
  }

  tick(player: Player): void {
    if (player.transport.seeking) return;
    this.#follow(player);
    for (const cue of this.#liveCues()) cue.tick(player);
  }

  draw(player: Player): void {
    const { playing, speed } = player.transport;
    if (playing && speed <= FASTEST_FOLLOWED) this.#mark(player);
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.figure.fail(error);
    }
  }

  #liveCues(): Set<Cue> {
    for (const cue of this.#cues) if (!cue.element.isConnected || cue.directed !== this) this.#cues.delete(cue);
    return this.#cues;
  }

  #read(): void {
    const { player } = this.figure;
    if (!player) return;
    const children = (tag: string) => [...this.element.children].filter((child) => child.localName === tag);
    const stray = [...this.element.children].find(({ localName }) => /^loop-(?!(note|code|cue)$)/.test(localName));
    const { t } = player.language;
    if (stray)
      throw scenarioError(
        t(
          "<{0}> cannot go in a figure. Use <loop-note> or <loop-code>, and close each figure with </loop-lab>.",
          stray.localName,
        ),
      );
    this.#listings = children("loop-code").map((element) => new Listing(element, player));
    const notes = children("loop-note").map((element) => readNote(element, this.#listings, player));
    this.#notes = notes.sort((a, b) => a.fromMs - b.fromMs);
    this.#marked = "";
    this.#follow(player);
    for (const cue of this.#liveCues()) cue.check(player);
  }

  /** A note lasts until the next, or until its own end. */
  #follow(player: Player): void {
    const now = player.transport.playhead;
    const latest = this.#notes.findLast((note) => note.fromMs <= now);
    const note = latest && now < latest.untilMs ? latest : undefined;
    if (note !== this.#note) {
      this.#note?.element.removeAttribute("data-shown");
      this.#note = note;
      note?.element.setAttribute("data-shown", "");
      this.figure.seats.notes.toggleAttribute("data-pointing", note?.lane !== undefined);
      this.#light();
    }
    this.#mark(player);
  }

  #light(): void {
    const [{ player }, lane] = [this.figure, this.#note?.lane];
    player?.read((stepper) => stepper.light(this.#pointed ?? (lane === undefined ? lane : `lane-${lane + 1}`)));
    player?.draw();
  }

  #mark(player: Player): void {
    const [note, seat] = [this.#note, this.figure.seats.listing];
    const marked = this.#listings.map((listing) =>
      note?.listing === listing && note.lines.length > 0 ? note.lines : listing.running(player),
    );
    if (JSON.stringify(marked) === this.#marked) return;
    this.#marked = JSON.stringify(marked);
    for (const bar of this.#bars) bar.remove();
    this.#bars = this.#listings.flatMap((listing, i) => listing.marks(marked[i] ?? [], seat));
    seat.append(...this.#bars);
  }
}
