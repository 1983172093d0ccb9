import { ImportancesError, messageOf } from "../../../error.js";
import { type Description, type Metric, metrics, type Options, type Report } from "../../../index.js";
import type { Host } from "../../content.js";
import { missingDetails } from "./details.js";
import { type Display, lastingDisplay, type Step } from "./display.js";
import { foreignBytes } from "./foreign-bytes.js";
import { type JobControl, Jobs } from "./jobs.js";
import { OpenFile } from "./open-file.js";
import { changesReading, readingOptions, type SelectionMethod, type UserRequest, withChanges } from "./request.js";
import { noResults, type Results, type Selection } from "./results.js";

/** A failure to show. */
export interface Failure {
  code: string;
  message: string;
  /** For a file in an unknown encoding, some of its text to preview. */
  foreignBytes?: Uint8Array | undefined;
}

/** What is particular to one export. */
type ExportOptions = Options & { clean?: boolean };

type Listener = Pick<Host, "requestUpdate" | "emit">;

/**
 * The state of an analysis, and the actions that change it. It knows nothing of the page.
 * An action changes the request or the display, drops the results that no longer hold, and starts jobs for new ones.
 */
export class ExplorerState {
  // What the user asked for, and is looking at.
  fileName = "";
  credit = "";
  request: UserRequest = { options: {}, method: {} };
  step: Step = "data";
  display: Display = {};

  // What was computed.
  results: Results = noResults();
  /** The report before the last change, which holds its place on the page until the next arrives. */
  previousReport: Report | undefined;
  availableMetrics: Metric[] = [];
  failure: Failure | undefined;

  readonly jobs = new Jobs({
    started: () => this.#clearFailure(),
    changed: () => this.#listener.requestUpdate(),
    failed: (error, signal) => this.#showFailure(error, signal),
  });

  readonly #listener: Listener;
  /** The file's bytes, which for a sample may still be on their way. */
  #content: Blob | Promise<Blob> | undefined;
  #file: OpenFile | undefined;
  /** Any call starts the engine, so it is running by the time a file is chosen. A failure shows at the next call. */
  readonly #engineStarted = this.#listMetrics().catch(() => {});

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  get loaded(): boolean {
    return this.fileName !== "";
  }

  get options(): Options {
    return this.request.options;
  }

  get description(): Description | undefined {
    return this.#file?.description;
  }

  /** The selection that stands in for the report's own, if the user picked columns or chose a method. */
  get customSelection(): Selection | undefined {
    const { picked } = this.request;
    return picked ? { selection: picked } : this.results.selection;
  }

  get selectedColumns(): string[] {
    return (this.customSelection ?? this.results.report)?.selection ?? [];
  }

  /** Whether the work was cancelled before the description and the ranking were complete. */
  get interrupted(): boolean {
    if (this.jobs.busy || this.failure) return false;
    if (!this.description) return true;
    const rankingComplete = this.results.report && !this.results.partial;
    return Boolean(this.options.target) && !rankingComplete;
  }

  open(
    fileName: string,
    content: Blob | Promise<Blob>,
    { target, credit = "" }: { target?: string; credit?: string } = {},
  ): void {
    this.close();
    this.fileName = fileName;
    this.credit = credit;
    this.request.options = { target };
    this.step = target ? "ranking" : "data";
    this.#content = content;
    void this.jobs.run((control) => this.#readAndRank(control));
  }

  close(): void {
    this.cancel();
    this.#file?.close();
    this.#file = undefined;
    this.#content = undefined;
    this.fileName = "";
    this.credit = "";
    this.request = { options: {}, method: {} };
    this.step = "data";
    this.display = lastingDisplay(this.display);
    this.results = noResults();
    this.previousReport = undefined;
    this.failure = undefined;
  }

  cancel(): void {
    this.jobs.cancel();
    this.#listener.requestUpdate();
  }

  /** Changes some options, and brings the description and the ranking up to date. */
  changeOptions(changes: Options): void {
    this.cancel();
    this.request.options = withChanges(this.options, changes);
    this.request.picked = undefined;
    if (changes.target) {
      this.step = "ranking";
      this.display = lastingDisplay(this.display);
      this.previousReport = undefined;
    } else {
      if (!this.options.target) this.step = "data";
      this.previousReport = this.results.report ?? this.previousReport;
    }
    this.results = noResults();
    if (this.#file && changesReading(changes)) this.#file.description = undefined;
    void this.jobs.run((control) => this.#readAndRank(control));
  }

  chooseMethod(method: SelectionMethod): void {
    this.cancel();
    this.request.method = method;
    this.request.picked = undefined;
    this.results.selection = undefined;
    this.results.curve = undefined;
    this.#computeDetails();
  }

  pickColumns(columns: string[]): void {
    this.request.picked = columns;
    this.#listener.requestUpdate();
  }

  changeDisplay(changes: Display): void {
    Object.assign(this.display, changes);
    this.#listener.requestUpdate();
  }

  goTo(step: Step): void {
    this.step = step;
    this.display.shownRows = undefined;
    this.#computeDetails();
  }

  toggleExplanation(column: string): void {
    this.display.openColumn = this.display.openColumn === column ? undefined : column;
    this.#computeDetails();
  }

  /** Resolves with the selected columns and the target as CSV, or with nothing if that fails or is cancelled. */
  async exportTable(options: ExportOptions = {}): Promise<Blob | undefined> {
    const columns = [...this.selectedColumns, this.options.target as string];
    let exported: Blob | undefined;
    await this.jobs.run(async (control) => {
      exported = await this.#file?.export(columns, { ...this.#callOptions(control), ...options });
    });
    return exported;
  }

  /** A table keeps the options that it was opened with, so every call names all the reading options, set or not. */
  #callOptions(control: JobControl): Options {
    return { ...readingOptions(this.options), ...this.options, ...control };
  }

  async #receiveFile(signal: AbortSignal): Promise<OpenFile> {
    const [blob] = await Promise.all([this.#content, this.#engineStarted]);
    signal.throwIfAborted();
    this.#file = new OpenFile(blob as Blob);
    return this.#file;
  }

  async #readAndRank(control: JobControl): Promise<void> {
    const file = this.#file ?? (await this.#receiveFile(control.signal));
    // A later change replaces the results, so whatever this job still writes to these is never seen.
    const { results } = this;
    const options = this.#callOptions(control);
    await file.read(options);
    if (!options.target) return;

    const showPartial = (report: Report): void => {
      const isComplete = results.report && !results.partial;
      if (isComplete || control.signal.aborted) return;
      results.report = report;
      results.partial = true;
      this.#computeDetails();
    };
    // Parsing a wide table's report and first drawing it each take tens of milliseconds, so each gets its own task.
    const onPartial = (report: Report): void => void setTimeout(showPartial, 0, report);
    results.report = await file.table.rank({ ...options, onPartial });
    results.partial = false;
    this.#listener.emit("result", results.report);
    this.#computeDetails();
    await this.#listMetrics();
  }

  /** Starts a job for each result that the open step lacks. */
  #computeDetails(): void {
    this.#listener.requestUpdate();
    const file = this.#file;
    if (!file) return;
    for (const { name, compute } of missingDetails(this.step, this.display, this.request, this.results)) {
      this.jobs.runOnce(name, (control) => compute(file.table, this.#callOptions(control)));
    }
  }

  async #listMetrics(): Promise<void> {
    if (this.availableMetrics.length === 0) this.availableMetrics = await metrics();
  }

  #clearFailure(): void {
    this.failure = undefined;
    this.#listener.requestUpdate();
  }

  async #showFailure(error: unknown, signal: AbortSignal): Promise<void> {
    const code = error instanceof ImportancesError ? error.code : "unreadable";
    const failure: Failure = { code, message: messageOf(error) };
    if (code === "encoding" && this.#file) failure.foreignBytes = await foreignBytes(this.#file.blob);
    if (signal.aborted) return;
    this.failure = failure;
    this.#listener.emit("error", error);
  }
}
