import { messageOf } from "../../../error.js";
import {
  type Description,
  ImportancesError,
  type Metric,
  metrics,
  type Note,
  type Options,
  type Report,
} from "../../../index.js";
import type { Host } from "../../content.js";
import { type Detail, METHOD_DETAILS, missingDetails } from "./details.js";
import { type Display, lastingDisplay, type Step } from "./display.js";
import { foreignBytes } from "./foreign-bytes.js";
import { type JobControl, Jobs } from "./jobs.js";
import { OpenFile } from "./open-file.js";
import { Ranker } from "./ranker.js";
import { type AppliedRemedy, afterChanges, afterUndoing, optionToChoose, outstanding, stillHolds } from "./remedies.js";
import { emptyRequest, keyOf, metricsFor, readingOptions, type SelectionMethod, type UserRequest } from "./request.js";
import { noResults, type Results } from "./results.js";
import { selectedReport } from "./selected.js";

/** The name of the job that reads the file and ranks it. Every other job needs its results. */
const MAIN_JOB = "rank";

/** A failure to show. */
export interface Failure {
  /** The name of the job that failed. */
  job: string;
  code: string;
  message: string;
  /** For a file in an unknown encoding, some of its text to preview. */
  foreignBytes?: Uint8Array | undefined;
}

type Listener = Pick<Host, "requestUpdate" | "emit">;

/**
 * The state of an analysis, and the actions that change it. It knows nothing of the page.
 * An action changes only the request or the display. All else follows from those and from the results.
 */
export class ExplorerState {
  // What the user asked for, and is looking at.
  fileName = "";
  credit = "";
  request = emptyRequest();
  remedies: AppliedRemedy[] = [];
  #step: Step = "data";
  display: Display = {};

  // What was computed.
  results: Results = noResults();
  /** The report before the last change, which holds its place on the page until the next arrives. */
  previousReport: Report | undefined;
  availableMetrics: Metric[] = [];
  failure: Failure | undefined;

  readonly jobs = new Jobs({
    changed: () => this.#listener.requestUpdate(),
    failed: (job, error, signal) => this.#showFailure(job, error, signal),
  });

  readonly #listener: Listener;
  /** The file's bytes, which for a sample may still be on their way. */
  #content: Blob | Promise<Blob> | undefined;
  #file: OpenFile | undefined;
  #ranker = new Ranker();
  /** Kept with what it was made from, since making it copies each of a wide table's features. */
  #selected: { from: unknown[]; report?: Report | undefined } = { from: [] };
  /** Any call starts the engine, so it is running by the time a file is chosen. A failure shows at the next call. */
  readonly #engineStarted = this.#listMetrics().catch(() => {});

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  get loaded(): boolean {
    return this.fileName !== "";
  }

  /** The user's options, as far as they apply to the columns that the file has. */
  get options(): Options {
    return this.#file?.applicable(this.request.options) ?? this.request.options;
  }

  get step(): Step {
    return this.options.target ? this.#step : "data";
  }

  get description(): Description | undefined {
    return this.#file?.description;
  }

  /** The metrics that can be ticked. The Relief excess comes with the Relief ratio. */
  get offeredMetrics(): Metric[] {
    return this.availableMetrics.filter(({ id }) => id !== "relief-excess");
  }

  /** The ids of the metrics that are ticked, by the user or by default. */
  get tickedMetrics(): string[] {
    return metricsFor(this.request.metrics, this.#offeredIds(), this.#ranker.defaults);
  }

  /** The report to hand over, with the selection that the user asked for. Undefined while that is not known. */
  get selectedReport(): Report | undefined {
    const { request, results } = this;
    const from = [request, results.report, results.selection];
    const isCurrent = from.every((part, i) => part === this.#selected.from[i]);
    if (!isCurrent) this.#selected = { from, report: selectedReport(request, results) };
    return this.#selected.report;
  }

  get selectedColumns(): string[] {
    return this.selectedReport?.selection ?? [];
  }

  /** Whether work was cancelled before the open step had all that it shows. */
  get interrupted(): boolean {
    if (this.jobs.busy || this.failure) return false;
    return this.#lacksRanking() || this.#missingDetails().length > 0;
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
    this.#step = target ? "ranking" : "data";
    this.#content = content;
    this.resume();
  }

  close(): void {
    this.cancel();
    this.#file?.close();
    this.#file = undefined;
    this.#content = undefined;
    this.fileName = "";
    this.credit = "";
    this.#ranker = new Ranker();
    this.request = emptyRequest();
    this.remedies = [];
    this.#selected = { from: [] };
    this.#step = "data";
    this.display = lastingDisplay(this.display);
    this.results = noResults();
    this.previousReport = undefined;
    this.failure = undefined;
  }

  cancel(): void {
    this.jobs.cancel();
    this.#listener.requestUpdate();
  }

  /** Starts whatever work is still to do. */
  resume(): void {
    this.failure = undefined;
    if (this.#lacksRanking()) void this.jobs.run(MAIN_JOB, (control) => this.#readAndRank(control));
    this.#computeDetails();
  }

  changeOptions(changes: Options): void {
    const isNewTarget = Boolean(changes.target) && changes.target !== this.request.options.target;
    if (changes.target) this.#step = "ranking";
    // Columns that were picked to explain one target say nothing of another.
    const picked = isNewTarget ? undefined : this.request.picked;
    this.#ask({ options: { ...this.request.options, ...changes }, picked });
    if (!isNewTarget) return;
    this.display = lastingDisplay(this.display);
    this.previousReport = undefined;
  }

  tickMetric(id: string, ticked: boolean): void {
    // Whoever asks for a metric wants to see it.
    if (ticked) this.display.showsMetrics = true;
    this.#ask({ metrics: { ...this.request.metrics, [id]: ticked } });
  }

  chooseMethod(method: SelectionMethod): void {
    this.#ask({ method, picked: undefined });
  }

  pickColumns(picked: string[]): void {
    this.#ask({ method: {}, picked });
  }

  /** Carries out a note's remedy, or goes to the control whose value only the user knows. */
  applyRemedy(note: Note): void {
    if (!note.remedy) return;
    const option = optionToChoose(note.remedy);
    if (option) {
      this.changeDisplay({ readingPanelOpen: true, wantedControl: option });
      this.goTo("data");
      return;
    }
    const before = this.request.options;
    const changes = outstanding(note.remedy.changes, before);
    this.remedies.push({ note, label: note.remedy.label, changes, before });
    this.#ask({ options: afterChanges(before, changes) });
  }

  undoRemedy(remedy: AppliedRemedy): void {
    this.#ask({ options: afterUndoing(this.request.options, remedy) });
  }

  changeDisplay(changes: Display): void {
    Object.assign(this.display, changes);
    this.#listener.requestUpdate();
  }

  goTo(step: Step): void {
    this.#step = step;
    this.display.shownRows = undefined;
    this.#computeDetails();
  }

  toggleExplanation(column: string): void {
    this.display.openColumn = this.display.openColumn === column ? undefined : column;
    this.#computeDetails();
  }

  /** Resolves with the selected columns and the target as CSV, or with nothing if that fails or is cancelled. */
  async exportTable(options: Options = {}): Promise<Blob | undefined> {
    const columns = [...this.selectedColumns, this.options.target as string];
    let exported: Blob | undefined;
    await this.jobs.run(`export ${keyOf(options)}`, async (control) => {
      exported = await this.#file?.export(columns, { ...this.#callOptions(control), ...options });
    });
    return exported;
  }

  /** Changes the request, drops the results that were for the old one, and starts the work for the new. */
  #ask(changes: Partial<UserRequest>): void {
    const old = this.request;
    const request = { ...old, ...changes };
    const differs = (part: "options" | "metrics" | "method"): boolean => keyOf(old[part]) !== keyOf(request[part]);
    this.request = request;
    this.remedies = this.remedies.filter((remedy) => stillHolds(remedy, request.options));
    if (differs("options") || differs("metrics")) {
      this.jobs.cancel();
      this.previousReport = this.results.report ?? this.previousReport;
      this.results = noResults();
      this.resume();
    } else if (differs("method")) {
      this.jobs.cancel(METHOD_DETAILS);
      this.results.selection = undefined;
      this.results.curve = undefined;
      this.#computeDetails();
    }
    this.#listener.requestUpdate();
  }

  #offeredIds(): string[] {
    return this.offeredMetrics.map(({ id }) => id);
  }

  #lacksRanking(): boolean {
    if (!this.#file?.isReadWith(this.request.options)) return this.loaded;
    const isComplete = this.results.report && !this.results.partial;
    return Boolean(this.options.target) && !isComplete;
  }

  #missingDetails(): Detail[] {
    return missingDetails(this.step, this.display, this.request, this.results);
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
    await file.read({ ...this.request.options, ...control });
    await this.#listMetrics();
    control.signal.throwIfAborted();
    const options = this.#callOptions(control);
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
    const choices = this.request.metrics;
    const report = await this.#ranker.rank(file.table, { ...options, onPartial }, choices, this.#offeredIds());
    control.signal.throwIfAborted();
    results.report = report;
    results.partial = false;
    this.#listener.emit("result", report);
    this.#computeDetails();
  }

  /** Starts a job for each result that the open step lacks. */
  #computeDetails(): void {
    if (this.failure?.job !== MAIN_JOB) this.failure = undefined;
    this.#listener.requestUpdate();
    const file = this.#file;
    if (!file) return;
    for (const { name, compute } of this.#missingDetails()) {
      void this.jobs.run(name, (control) => compute(file.table, this.#callOptions(control)));
    }
  }

  async #listMetrics(): Promise<void> {
    if (this.availableMetrics.length === 0) this.availableMetrics = await metrics();
  }

  async #showFailure(job: string, error: unknown, signal: AbortSignal): Promise<void> {
    const code = error instanceof ImportancesError ? error.code : "unreadable";
    const failure: Failure = { job, code, message: messageOf(error) };
    if (code === "encoding" && this.#file) failure.foreignBytes = await foreignBytes(this.#file.blob);
    if (signal.aborted) return;
    this.failure = failure;
    this.#listener.emit("error", error);
  }
}
