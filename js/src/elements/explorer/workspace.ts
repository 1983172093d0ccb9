import { html, nothing, type TemplateResult } from "lit";
import { type Content, errorMessage, type Host, type View } from "../content.js";
import type { ExplorerElement } from "../types.js";
import { dataView } from "./data.js";
import { exportView } from "./export.js";
import { headerView } from "./header.js";
import { printedView } from "./printed.js";
import { rankingView } from "./ranking.js";
import { encodingChooser, readingPanel } from "./reading.js";
import { relationsView } from "./relations.js";
import { openPasted, openSample, startView } from "./start.js";
import { ExplorerState } from "./state/explorer-state.js";

export { style } from "./style.js";

export interface ExplorerHost extends Host, ExplorerElement {
  /** Renders at once, for a browser that is about to print. */
  renderNow(): void;
}

function isForTextField(event: Event): boolean {
  const [origin] = event.composedPath();
  return origin instanceof Element && origin.matches("input, textarea, [contenteditable]");
}

/** The explorer once it is loaded: which screen shows, and how it answers to pasting, dropping and printing. */
export class Workspace implements Content {
  readonly #host: ExplorerHost;
  readonly #state: ExplorerState;
  readonly #listeners = new AbortController();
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
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal });
  }

  dispose(): void {
    this.#listeners.abort();
    this.#state.close();
  }

  render(): TemplateResult {
    const onDrag = (event: DragEvent): void => this.#onDrag(event);
    return html`<div class="drop-zone ${this.#dragging ? "dragging" : ""}"
      @dragover=${onDrag} @dragleave=${onDrag} @drop=${onDrag}>${this.#screen()}</div>`;
  }

  rendered(): void {
    this.#openRequestedSample();
    this.#host.toggleAttribute("loaded", this.#state.loaded);
    this.#announceScreen();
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
    const { report } = state.results;
    if (!report) return nothing;
    return state.step === "relations" ? relationsView(state, report, space) : exportView(state, report, space);
  }

  #setPrinting(printing: boolean): void {
    this.#printing = printing;
    this.#host.renderNow();
  }

  /** A table pasted on the first screen is read at once, unless it was meant for a field. */
  #onPaste(event: ClipboardEvent): void {
    if (this.#state.loaded || isForTextField(event)) return;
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
