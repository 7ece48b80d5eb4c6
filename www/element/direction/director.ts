// Keeps one figure's notes, listings and cues in step with its playhead.
import { styleSheet } from "../../core/dom";
import { scenarioError } from "../../core/refusal";
import type { Say } from "../../core/words";
import type { Figure } from "../figure";
import type { Listener, Player } from "../player";
import { scaled } from "../scale";
import { LOOK_EVERY_MS } from "../sight";
import { takePostColours } from "./colours";
import { type Cue, type Directed, setsOtherRuns } from "./cue";
import rules from "./direction.css";
import { Listing } from "./listing";
import { type Attempt, Mistakes } from "./mistakes";
import { checkAttributes, laneOf, linesOf, momentOf } from "./reading";
import { checkFigureClosed, checkPlace, refuseAttribute } from "./tags";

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

/** A note whose time is in doubt is left out. One with a wrong lane or wrong lines only points at nothing. */
function readNote(element: Element, listings: Listing[], player: Player, attempt: Attempt): Note[] {
  const times = attempt(() => {
    checkAttributes(element, ["at", "until", "lane", "lines"], player);
    const [fromMs = 0, untilMs = Number.POSITIVE_INFINITY] = ["at", "until"].map((name) =>
      momentOf(element, name, player),
    );
    const { t } = player.language;
    if (untilMs <= fromMs) throw scenarioError(t("<loop-note>: until must be later than at."));
    return { fromMs, untilMs };
  });
  const lane = attempt(() => laneOf(element, "lane", player));
  const listing = listings.find((each) => each.follows(lane)) ?? listings[0];
  const lines = attempt(() => linesOf(element, "lines", listing?.length ?? 0, player)) ?? [];
  return times ? [{ element, ...times, lane, listing, lines }] : [];
}

function checkEachIsShown(notes: Note[], t: Say): void {
  const covered = notes.find(({ fromMs }, i) => fromMs === notes[i + 1]?.fromMs);
  if (covered)
    throw scenarioError(
      t(
        '<loop-note>: "{0}" is never shown, because the next note has the same at.',
        covered.element.textContent.trim().slice(0, 60),
      ),
    );
}

export class Director implements Listener, Directed {
  readonly #cues = new Set<Cue>();
  readonly #mistakes: Mistakes;
  #listings: Listing[] = [];
  /** In order of time. */
  #notes: Note[] = [];
  #note: Note | undefined;
  /** The mark of the cue that is pointed at, which comes before a note's lane. */
  #pointed: string | undefined;
  /** The lines that have bars. */
  #marked = "";
  #bars: HTMLElement[] = [];
  #timer = 0;
  /** No event tells of a change in the post's own colours, so they are read while the figure is in view. */
  readonly #sight = new IntersectionObserver((entries) => {
    clearInterval(this.#timer);
    if (entries.at(-1)?.isIntersecting) this.#timer = window.setInterval(() => this.#colour(), LOOK_EVERY_MS);
  });

  constructor(
    readonly element: Element,
    readonly figure: Figure,
  ) {
    element.shadowRoot?.adoptedStyleSheets.push(styleSheet(scaled(rules)));
    this.#mistakes = new Mistakes(figure, () => setsOtherRuns(element));
    figure.checkDirection = () => this.read();
    figure.listeners.add(this);
    new ResizeObserver(() => {
      this.#marked = "";
      if (figure.player) this.#mark(figure.player);
    }).observe(figure.seats.listing);
  }

  add(cue: Cue): void {
    cue.directed = this;
    this.#cues.add(cue);
    this.#check(cue);
  }

  /** Reads all that the author wrote, afresh. Until the page has been parsed, every open tag would look unclosed. */
  read(): void {
    const { element, figure } = this;
    const { player, t } = figure;
    if (!player || document.readyState === "loading") return;
    this.#mistakes.review(this, (attempt) => {
      for (const name of figure.strays) attempt(() => refuseAttribute(name, t));
      attempt(() => checkFigureClosed(element, t));
      for (const inner of element.querySelectorAll("*"))
        if (inner.localName.startsWith("loop-") && inner.parentElement?.closest("loop-lab") === element)
          attempt(() => checkPlace(inner, element, t));
      const children = (tag: string) => [...element.children].filter((child) => child.localName === tag);
      this.#listings = children("loop-code").map((child) => new Listing(child, player, attempt));
      const notes = children("loop-note").flatMap((child) => readNote(child, this.#listings, player, attempt));
      this.#notes = notes.sort((a, b) => a.fromMs - b.fromMs);
      attempt(() => checkEachIsShown(this.#notes, t));
    });
    this.#marked = "";
    this.#colour();
    if (this.#notes.length + this.#listings.length > 0) this.#sight.observe(figure.frame);
    this.#follow(player);
    for (const cue of this.#liveCues()) this.#check(cue);
  }

  point(mark: string | undefined): void {
    this.#pointed = mark;
    this.#light();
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

  #check(cue: Cue): void {
    const { player } = this.figure;
    if (player) this.#mistakes.review(cue, (attempt) => cue.check(player, attempt));
  }

  #liveCues(): Set<Cue> {
    for (const cue of this.#cues) {
      if (cue.element.isConnected && cue.directed === this) continue;
      this.#cues.delete(cue);
      this.#mistakes.review(cue, () => {});
    }
    return this.#cues;
  }

  #colour(): void {
    const [{ element }, { notes, listing }, [first]] = [this, this.figure.seats, this.#listings];
    if (first) takePostColours(listing, element, first.code);
    // Plain words look better in the figure's own.
    if (element.querySelector("loop-note :not(b, i, em, strong, br, loop-cue)")) takePostColours(notes, element);
    else notes.removeAttribute("style");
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
