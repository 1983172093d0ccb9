import { html, nothing, type TemplateResult } from "lit";
import { count } from "../../format.js";
import type { Content } from "../lazy.js";
import type { Sample } from "../types.js";
import { Bench, type Step } from "./bench.js";
import { dataView, readingPanel } from "./data.js";
import type { Explorer } from "./element.js";
import { overlapView } from "./overlap.js";
import { printedView } from "./printed.js";
import { rankingView } from "./ranking.js";
import { encodingChooser } from "./reading.js";
import { fileButton, openSample, startView } from "./start.js";
import { useView } from "./use.js";

export { style } from "./style.js";

const STEPS: [Step, string][] = [
  ["data", "Data"],
  ["ranking", "Ranking"],
  ["overlap", "Relations"],
  ["use", "Export"],
];

/** The explorer once it is loaded: its screens, and the ways in which a table arrives. */
export class Workspace implements Content {
  readonly #host: Explorer;
  readonly #bench: Bench;
  readonly #listening = new AbortController();
  #dragging = false;
  #printing = false;
  /** The screen that was last announced, by moving the focus to its heading. */
  #announced = "";
  /** The sample that the host last asked for. */
  #asked: Sample | undefined;

  constructor(host: Explorer) {
    this.#host = host;
    this.#bench = new Bench(
      () => host.requestUpdate(),
      (type, detail) => host.emit(type, detail),
    );
    const { signal } = this.#listening;
    for (const type of ["beforeprint", "afterprint"]) {
      const redraw = (): void => {
        this.#printing = type === "beforeprint";
        host.redraw();
      };
      window.addEventListener(type, redraw, { signal });
    }
    document.addEventListener("paste", (event) => this.#paste(event), { signal });
  }

  dispose(): void {
    this.#listening.abort();
    this.#bench.close();
  }

  /** A table pasted on the first screen is read at once, unless it was meant for a field. */
  #paste(event: ClipboardEvent): void {
    if (this.#bench.loaded || (event.composedPath()[0] as HTMLElement).matches?.("input, textarea, [contenteditable]"))
      return;
    const [file, text] = [event.clipboardData?.files[0], event.clipboardData?.getData("text/plain") ?? ""];
    if (text.trim().includes("\n")) this.#bench.open("Pasted table", new Blob([text]));
    else if (file) this.#bench.open(file.name, file);
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const file = event.type === "drop" ? event.dataTransfer.files[0] : undefined;
    if (file) this.#bench.open(file.name, file);
    this.#dragging = event.type === "dragover";
    this.#host.requestUpdate();
  }

  rendered(): void {
    const host = this.#host;
    const sample = host.samples.find(({ id }) => id === host.sample);
    if (sample && sample.id !== this.#asked?.id) openSample(this.#bench, sample);
    this.#asked = sample;
    const { loaded, step, options } = this.#bench;
    host.toggleAttribute("loaded", loaded);
    const screen = `${loaded} ${step} ${options.target}`;
    const heading = host.renderRoot.querySelector<HTMLElement>("h2[tabindex]");
    if (!heading || screen === this.#announced) return;
    // Not on arrival, nor when the user is already somewhere else.
    const free =
      [document.body, host].includes(document.activeElement as HTMLElement) &&
      !host.shadowRoot?.activeElement?.closest("nav");
    if (this.#announced && free && navigator.userActivation?.hasBeenActive) {
      heading.focus({ preventScroll: true });
      if (host.getBoundingClientRect().top < 0) host.scrollIntoView();
    }
    this.#announced = screen;
  }

  render(): TemplateResult {
    const bench = this.#bench;
    const { report } = bench.results;
    const drag = (event: DragEvent): void => this.#drag(event);
    return html`<div class="zone ${this.#dragging ? "over" : ""}" @dragover=${drag} @dragleave=${drag} @drop=${drag}>
      ${this.#printing && report ? printedView(bench, report) : bench.loaded ? this.#workspace() : startView(bench, this.#host.samples)}
    </div>`;
  }

  #workspace(): TemplateResult {
    const bench = this.#bench;
    const { description, problem, options } = bench;
    return html`<div class="stack">
      <div class="stack tight">
        <div class="row apart">
          <p><b><bdi>${bench.name}</bdi></b>
            <small>${description ? `${count(description.fileRows, "row")}, ${count(description.columns.length, "column")}` : ""}</small></p>
          <div class="row status">${this.#status()}${fileButton(bench, "Open another")}<button @click=${() => bench.close()}>Close</button></div>
        </div>
        <nav aria-label="Steps">${STEPS.map(
          ([
            step,
            words,
          ]) => html`<button aria-current=${step === bench.step ? "step" : nothing} ?disabled=${step !== "data" && !options.target}
            @click=${() => bench.go(step)}>${words}</button>`,
        )}</nav>
      </div>
      ${problem ? html`<p class="problem" role="alert" part="error">${problem.message}</p>` : nothing}
      ${problem?.foreign ? encodingChooser(problem.foreign, (changes) => bench.change(changes)) : nothing}
      ${this.#view()}
      ${bench.credit ? html`<p><small>${bench.credit}</small></p>` : nothing}
    </div>`;
  }

  #status(): TemplateResult {
    const bench = this.#bench;
    const { busy, progress, results } = bench;
    const unfinished = !bench.description || (bench.options.target && (!results.report || results.partial));
    const stopped = !busy && !bench.problem && unfinished;
    return html`<small role="status">${busy ? `${progress?.stage ?? "Starting"}…` : stopped ? "Cancelled." : ""}</small>
      ${busy ? html`<progress aria-label="Progress" value=${progress?.fraction || nothing}></progress><button @click=${() => bench.cancel()}>Cancel</button>` : nothing}
      ${stopped ? html`<button @click=${() => bench.change({})}>Run again</button>` : nothing}`;
  }

  #view(): TemplateResult | typeof nothing {
    const bench = this.#bench;
    const { report } = bench.results;
    if (bench.step === "data") return dataView(bench);
    if (!bench.description && bench.problem) return readingPanel(bench);
    if (bench.step === "ranking") return rankingView(bench, this.#host.width, this.#host.lessons);
    if (!report) return nothing;
    return (bench.step === "use" ? useView : overlapView)(bench, report, this.#host.width);
  }
}
