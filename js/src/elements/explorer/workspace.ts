import { html, nothing, type TemplateResult } from "lit";
import { type Content, errorMessage, type Host, type View } from "../content.js";
import type { ExplorerElement } from "../types.js";
import { dataView } from "./data.js";
import { exportView } from "./export.js";
import { FocusKeeper } from "./focus.js";
import { awaited, headerView } from "./header.js";
import { appliedRemedies } from "./notes.js";
import { printedView } from "./printed.js";
import { rankingView } from "./ranking.js";
import { encodingChooser, readingPanel } from "./reading.js";
import { relationsView } from "./relations.js";
import { awaitedSelection } from "./selection.js";
import { openPasted, openSample, startView } from "./start.js";
import { ExplorerState } from "./state/explorer-state.js";

export { stepsStyle } from "./steps-style.js";
export { style } from "./style.js";

export interface ExplorerHost extends Host, ExplorerElement {
  /** Renders at once, for a browser that is about to print. */
  renderNow(): void;
}

/** Whether a paste or a drop has been dealt with, or is aimed at something that takes it, on the host's page too. */
function isTaken(event: Event): boolean {
  const [origin] = event.composedPath();
  const isEditable = origin instanceof HTMLElement && (origin.isContentEditable || origin.matches("input, textarea"));
  return event.defaultPrevented || isEditable;
}

/** The explorer once it is loaded: which screen shows, and how it answers to pasting, dropping and printing. */
export class Workspace implements Content {
  readonly #host: ExplorerHost;
  readonly #state: ExplorerState;
  readonly #listeners = new AbortController();
  readonly #focus = new FocusKeeper();
  #dragging = false;
  #printing = false;
  /** The screen that was last announced, by moving the focus to its heading. */
  #announcedScreen = "";
  /** The id of the sample that the host last asked for. */
  #requestedSample: string | undefined;

  constructor(host: ExplorerHost) {
    this.#host = host;
    this.#state = new ExplorerState(host);
    const { signal } = this.#listeners;
    window.addEventListener("beforeprint", () => this.#setPrinting(true), { signal });
    window.addEventListener("afterprint", () => this.#setPrinting(false), { signal });
    // The window hears last, so the host's page has had its turn.
    window.addEventListener("paste", (event) => this.#onPaste(event), { signal });
    // A browser would leave the page to show a file that is dropped beside the box.
    const onStrayDrag = (event: DragEvent): void => {
      if (this.#isShown() && !isTaken(event)) this.#onDrag(event);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, onStrayDrag, { signal });
  }

  tryAgain(): void {
    this.#state.resume();
  }

  dispose(): void {
    this.#listeners.abort();
    this.#state.close();
  }

  render(): TemplateResult {
    this.#focus.beforeRender(this.#host);
    const onDrag = (event: DragEvent): void => this.#onDrag(event);
    return html`<div class="drop-zone ${this.#dragging ? "dragging" : ""}"
      @dragover=${onDrag} @dragleave=${onDrag} @drop=${onDrag}>${this.#screen()}</div>`;
  }

  rendered(): void {
    this.#openRequestedSample();
    this.#host.toggleAttribute("loaded", this.#state.loaded);
    this.#announceScreen();
    const { display } = this.#state;
    this.#focus.afterRender(this.#host, display.wantedControl);
    display.wantedControl = undefined;
  }

  #isShown(): boolean {
    return this.#host.getClientRects().length > 0;
  }

  #screen(): TemplateResult {
    const state = this.#state;
    const { report } = state.results;
    if (this.#printing && report) return printedView(state, report, this.#host.space);
    if (!state.loaded) return startView(state, this.#host.samples);
    const { failure, credit } = state;
    return html`<div class="stack">
      ${headerView(state)}
      ${failure ? errorMessage(failure.message) : nothing}
      ${failure?.foreignBytes ? encodingChooser(state, failure.foreignBytes) : nothing}
      ${appliedRemedies(state)}
      ${this.#stepView()}
      ${credit ? html`<p><small>${credit}</small></p>` : nothing}
    </div>`;
  }

  #stepView(): View {
    const state = this.#state;
    if (state.step === "data") return dataView(state);
    const unreadable = state.failure && !state.description;
    if (unreadable) return readingPanel(state);
    const { space, lessons } = this.#host;
    if (state.step === "ranking") return rankingView(state, space, lessons);
    if (state.step === "export") {
      const selected = state.selectedReport;
      return selected ? exportView(state, selected, space) : awaitedSelection(state);
    }
    const { report } = state.results;
    return report ? relationsView(state, report, space) : awaited(state, "Ranking the columns");
  }

  #setPrinting(printing: boolean): void {
    this.#printing = printing;
    this.#host.renderNow();
  }

  /** A table pasted on the first screen is read at once, unless it was meant for a field. */
  #onPaste(event: ClipboardEvent): void {
    if (this.#state.loaded || !this.#isShown() || isTaken(event)) return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0];
    // Text comes first, since a spreadsheet also puts a picture of the copied cells on the clipboard.
    if (text.trim().includes("\n")) openPasted(this.#state, text);
    else if (file) this.#state.open(file.name, file);
  }

  #onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const file = event.type === "drop" ? event.dataTransfer.files[0] : undefined;
    if (file) this.#state.open(file.name, file);
    this.#dragging = event.type === "dragover";
    this.#host.requestUpdate();
  }

  #openRequestedSample(): void {
    const host = this.#host;
    const sample = host.samples.find(({ id }) => id === host.sample);
    if (sample && sample.id !== this.#requestedSample) openSample(this.#state, sample);
    this.#requestedSample = sample?.id;
  }

  /** Moves the focus to a new screen's heading, so that a screen reader says where the user has come to. */
  #announceScreen(): void {
    const host = this.#host;
    const { loaded, step, options } = this.#state;
    const screen = `${loaded} ${step} ${options.target}`;
    const heading = host.shadowRoot?.querySelector<HTMLElement>("h2[tabindex]");
    if (!heading || screen === this.#announcedScreen) return;
    const isFirstScreen = this.#announcedScreen === "";
    this.#announcedScreen = screen;
    if (isFirstScreen || !this.#mayTakeFocus()) return;
    heading.focus({ preventScroll: true });
    if (host.getBoundingClientRect().top < 0) host.scrollIntoView();
  }

  /** The focus is not taken before the user has acted, nor from elsewhere on the page, nor from the list of steps. */
  #mayTakeFocus(): boolean {
    const host = this.#host;
    if (!navigator.userActivation?.hasBeenActive) return false;
    if (host.shadowRoot?.activeElement?.closest("nav")) return false;
    return document.activeElement === host || document.activeElement === document.body;
  }
}
