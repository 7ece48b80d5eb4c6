// The page Your game: it loads a game, lets the visitor play it, and has it checked.
import { button, setOptions, setText } from "../../../core/dom";
import type { Language, Say } from "../../../core/words";
import { FrameBrowser } from "../../../game/frame/browser";
import type { PackedGame } from "../../../game/frame/messages";
import { packGame } from "../../../game/frame/pack";
import { type LineOpener, titledList } from "../../../game/report/view";
import { reportWords } from "../../../game/report/words";
import { byId } from "../../shell/find";
import { download } from "../share/save";
import { type Bookmark, carried, restored } from "./bookmark";
import { Checker } from "./checker";
import { chosenFiles, droppedFiles, type Listing, loneScript, pagesOf, readSource, type Source } from "./files";
import { PasteBox } from "./paste-box";
import { filesOfScript, filesOfText } from "./pasted";
import { Player } from "./player";
import { errorText, lacksText } from "./problems";
import { SAMPLES, sampleText } from "./samples";

const radio = (id: string) => byId<HTMLInputElement>(id);
const onClick = (id: string, action: () => void) => byId(id).addEventListener("click", action);

export class GameSection {
  readonly #t: Say;
  readonly #pasteBox: PasteBox;
  readonly #player: Player;
  readonly #checker: Checker;
  #game?: { source: Source; entry: string; packed: PackedGame; browser: FrameBrowser };
  #reading?: AbortController;
  #refusalsShown = "";

  constructor(language: Language) {
    const { t } = language;
    this.#t = t;
    this.#pasteBox = new PasteBox(t);
    this.#player = new Player(t, () => this.#showNews());
    this.#checker = new Checker(language);
    this.#offerSources();
    const entry = byId<HTMLSelectElement>("entry");
    entry.addEventListener("change", () => {
      const source = this.#game?.source;
      if (source) this.#load(async () => source, entry.value);
    });
    onClick("cancel-reading", () => this.#reading?.abort());
    onClick("open-source", () => this.#openText(this.#game?.source.text ?? ""));
    onClick("check", () => this.#check());
    onClick("save-inputs", () =>
      download("inputs.json", new Blob([JSON.stringify(this.#player.played)], { type: "application/json" })),
    );
  }

  async bookmark(): Promise<Bookmark> {
    const game = this.#game && { source: await carried(this.#game.source), entry: this.#game.entry };
    return { game, played: this.#player.played, last: this.#checker.last };
  }

  async reopen({ game, played, last }: Bookmark): Promise<void> {
    if (last) this.#checker.show(last);
    if (game) await this.#load(() => restored(game.source), game.entry);
    this.#player.played ??= played;
  }

  /** Shows the text in the paste box, and runs it. */
  paste(text: string): void {
    const t = this.#t;
    this.#pasteBox.show(text);
    this.#load(async () => {
      if (text.trim() === "") throw new Error(t("Paste a script or an HTML page first."));
      return { name: t("Pasted code"), text, files: filesOfText(text) };
    });
  }

  #offerSources(): void {
    const t = this.#t;
    const read = (listing: Listing) => this.#load((signal) => readSource(listing, t, signal));
    for (const kind of ["folder", "files"]) {
      const chooser = byId<HTMLInputElement>(kind);
      onClick(`choose-${kind}`, () => chooser.click());
      chooser.addEventListener("change", () => {
        read(chosenFiles(chooser.files ?? []));
        // So that choosing the same again is a change.
        chooser.value = "";
      });
    }
    // Before the editor hears of it, which would take the file as text.
    for (const type of ["dragover", "drop"] as const) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        // The game's frame would take the drop, and the browser would open the file.
        byId("screen").classList.toggle("dragged-over", type === "dragover");
        if (type === "drop") read(droppedFiles(event.dataTransfer, t));
      };
      addEventListener(type, listener, { capture: true });
    }
    addEventListener("pointermove", () => byId("screen").classList.remove("dragged-over"));
    onClick("open-paste", () => this.#pasteBox.open());
    onClick("run-pasted", () => this.paste(this.#pasteBox.text));
    for (const sample of SAMPLES) {
      const [title, text] = [sample.title(t), sampleText(sample, t)];
      const source = { name: t("Sample: {0}", title), text, files: filesOfText(text) };
      byId("samples").append(button(title, () => this.#load(async () => source), { "data-sample": sample.id }));
    }
  }

  /** The game that is loaded stays until this one is ready. */
  async #load(read: (signal: AbortSignal) => Promise<Source>, wantedEntry?: string): Promise<void> {
    this.#reading?.abort();
    const reading = new AbortController();
    const { signal } = reading;
    this.#reading = reading;
    signal.addEventListener("abort", () => byId("reading").toggleAttribute("hidden", true));
    setText(byId("source-problem"), "");
    byId("reading").hidden = false;
    try {
      const source = await this.#withPage(await read(signal));
      const pages = pagesOf(source.files);
      const entry = wantedEntry ?? pages[0] ?? "";
      const { packed, lacks, fitsPhones } = await packGame(source.files, entry, signal);
      signal.throwIfAborted();
      const browser = new FrameBrowser(packed, byId("backstage"));
      this.#game = { source, entry, packed, browser };
      this.#checker.outdate();
      setText(byId("game-name"), source.name);
      setOptions(
        byId<HTMLSelectElement>("entry"),
        pages.map((page) => [page, page]),
        entry,
      );
      byId("entry-choice").hidden = pages.length < 2;
      byId("open-source").hidden = source.text === undefined;
      setText(byId("lacks"), lacksText(lacks, source, this.#t));
      radio("with-usual").checked = true;
      byId("reading").hidden = true;
      byId("game").hidden = false;
      this.#player.load(browser, fitsPhones);
      this.#showNews();
      byId("game").scrollIntoView({ block: "start" });
    } catch (error) {
      if (signal.aborted) return;
      byId("reading").hidden = true;
      setText(byId("source-problem"), errorText(error, this.#t));
      byId("source-problem").scrollIntoView({ block: "nearest" });
    }
  }

  async #withPage(source: Source): Promise<Source> {
    const [t, { files }] = [this.#t, source];
    const script = loneScript(files);
    const text = script && (await files.get(script)?.text());
    if (script && text) return { ...source, files: new Map([...files, ...filesOfScript(text, script)]) };
    if (pagesOf(files).length > 0) return source;
    throw new Error(
      t(
        "There is no HTML file in that. Give the folder that has the game's index.html, after its build if it has one.",
      ),
    );
  }

  async #check(): Promise<void> {
    const game = this.#game;
    await this.#player.stop();
    if (!game || game !== this.#game) return;
    const { name, text, files } = game.source;
    const input = radio("with-played").checked
      ? { played: this.#player.played }
      : { takesNoInput: radio("with-none").checked };
    const opener: LineOpener = ({ line }) => (text === undefined ? undefined : () => this.#openText(text, line));
    const title = pagesOf(files).length > 1 ? `${name} (${game.entry})` : name;
    // A browser of its own, so that the result lists only what the check's runs were refused.
    await this.#checker.check(title, new FrameBrowser(game.packed, byId("backstage")), input, opener);
  }

  #openText(text: string, line?: number): void {
    this.#pasteBox.show(text);
    this.#pasteBox.open(line);
  }

  #showNews(): void {
    const t = this.#t;
    const last = this.#player.played?.inputs.at(-1);
    // The first press chooses it, and the visitor may then choose otherwise.
    if (last && radio("with-played").disabled) radio("with-played").checked = true;
    for (const id of ["with-played", "save-inputs"]) byId(id).toggleAttribute("disabled", !last);
    setText(byId("played-time"), last ? `(${(last.atMs / 1000).toFixed(1)} s)` : "");
    const { blocked = [], missing = [] } = this.#game?.browser.refused() ?? {};
    const refusals = JSON.stringify([blocked, missing]);
    if (refusals === this.#refusalsShown) return;
    this.#refusalsShown = refusals;
    const words = reportWords(t);
    byId("refused").replaceChildren(titledList(words.blocked, blocked) || "", titledList(words.missing, missing) || "");
  }
}
