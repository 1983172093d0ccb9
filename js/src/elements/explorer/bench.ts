import { ImportancesError, messageOf } from "../../error.js";
import {
  type Curve,
  type Description,
  type Explanation,
  type Feature,
  type Metric,
  metrics,
  type Options,
  open,
  type Progress,
  type Relation,
  type Report,
  type Table,
} from "../../index.js";
import { foreignBytes } from "./reading.js";

export type Step = "data" | "ranking" | "overlap" | "use";

/** What depends on the target and the settings, and so is dropped when they change. */
interface Results {
  report?: Report;
  /** Set while the report still lacks its slow metrics. */
  partial?: boolean;
  explanations: Map<string, Explanation>;
  relations?: Relation[];
  curve?: Curve;
  selection?: Pick<Report, "selection" | "gains">;
}

const READING: (keyof Options)[] =
  "delimiter skip header decimal dates encoding missing keep ragged memory numeric categorical".split(
    " ",
  ) as (keyof Options)[];
/** Changing one of these may change the columns' names, so whatever refers to a name goes too. */
const NAMING: (keyof Options)[] = ["delimiter", "skip", "header", "encoding"];
export const RELATED = 10;

/** The state of an analysis, and the calls that change it. It knows nothing of the page. */
export class Bench {
  name = "";
  credit = "";
  step: Step = "data";
  options: Options = {};
  /** How to select, which needs no new ranking. */
  choosing: Pick<Options, "select" | "top"> = {};
  description: Description | undefined;
  results: Results = { explanations: new Map() };
  /** The report before the last change, which holds its place on the page until the next arrives. */
  previous: Report | undefined;
  known: Metric[] = [];
  progress: Progress | undefined;
  problem: { code: string; message: string; foreign?: Uint8Array } | undefined;
  /** The column whose explanation is open. */
  opened: string | undefined;
  /** What the views remember: a filter's text, how many rows are shown. */
  view: {
    search?: string;
    filter?: string;
    adding?: string;
    sort?: string;
    reversed?: boolean;
    rows?: number;
    library?: string;
    settings?: boolean;
  } = {};

  readonly #changed: () => void;
  readonly #emit: (type: string, detail: unknown) => void;
  #file: Blob | undefined;
  #table: Table | undefined;
  #work = new AbortController();
  #running = 0;
  /** Any call starts the engine, so this one has it running by the time a file is chosen. A failure shows at the next. */
  readonly #started = this.#learnMetrics().catch(() => {});
  /** The calls under way that leave the ranking as it is, by name. */
  #asking = new Set<string>();

  constructor(changed: () => void, emit: (type: string, detail: unknown) => void) {
    this.#changed = changed;
    this.#emit = emit;
  }

  get busy(): boolean {
    return this.#running > 0;
  }

  get loaded(): boolean {
    return this.name !== "";
  }

  close(): void {
    this.cancel();
    this.#table?.close();
    this.#table = this.#file = this.description = this.problem = this.opened = this.previous = undefined;
    Object.assign(this, {
      name: "",
      credit: "",
      step: "data",
      options: {},
      choosing: {},
      view: {},
      results: { explanations: new Map() },
    });
    this.#changed();
  }

  cancel(): void {
    this.#work.abort();
    this.#work = new AbortController();
    this.#asking = new Set();
    this.#changed();
  }

  open(
    name: string,
    file: Blob | Promise<Blob>,
    { target, credit = "" }: { target?: string | undefined; credit?: string } = {},
  ): void {
    this.close();
    Object.assign(this, { name, credit, options: { target }, step: target ? "ranking" : "data" });
    void this.#run(async (control) => {
      const [blob] = await Promise.all([file, this.#started]);
      control.signal?.throwIfAborted();
      this.#file = blob;
      await this.#update(control);
    });
  }

  /** Changes some options, and brings the description and the ranking up to date. */
  change(changes: Options): void {
    const touches = (names: (keyof Options)[]): boolean => names.some((name) => name in changes);
    this.cancel();
    const stale = touches(NAMING) && {
      target: undefined,
      exclude: undefined,
      include: undefined,
      numeric: undefined,
      categorical: undefined,
    };
    this.options = { ...this.options, ...stale, ...changes };
    if (!this.options.target) this.step = "data";
    if (changes.target) Object.assign(this, { step: "ranking", opened: undefined, view: {} });
    this.previous = changes.target ? undefined : (this.results.report ?? this.previous);
    this.results = { explanations: new Map() };
    void this.#run((control) => this.#update(control, touches(READING)));
  }

  /** Adds names or values to a list among the options, or takes them out. */
  list(
    option: "exclude" | "include" | "missing" | "keep" | "numeric" | "categorical",
    items: string[],
    listed = true,
  ): string[] {
    const rest = (this.options[option] ?? []).filter((item) => !items.includes(item));
    return listed ? [...rest, ...items] : rest;
  }

  show(changes: Partial<Bench["view"]>): void {
    Object.assign(this.view, changes);
    this.#changed();
  }

  go(step: Step): void {
    this.step = step;
    this.view.rows = undefined;
    this.#follow();
  }

  toggle(name: string): void {
    this.opened = this.opened === name ? undefined : name;
    this.#follow();
  }

  get top(): Feature[] {
    return this.results.report?.features.filter(({ aside }) => !aside).slice(0, RELATED) ?? [];
  }

  get selection(): string[] {
    return (this.results.selection ?? this.results.report)?.selection ?? [];
  }

  choose(choosing: Bench["choosing"]): void {
    this.choosing = choosing;
    this.cancel();
    this.results.curve = this.results.selection = undefined;
    this.#follow();
  }

  pick(selection: string[]): void {
    this.results.selection = { selection };
    this.#changed();
  }

  /** Resolves with the selected columns and the target, for every row of the file, unless that fails or is cancelled. */
  async export(): Promise<Blob | undefined> {
    let blob: Blob | undefined;
    await this.#run(async (control) => {
      const stream = this.#table?.export([...this.selection, this.options.target as string], {
        ...this.options,
        ...control,
      });
      const chunks: Blob[] = [];
      await stream?.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(new Blob([chunk as BlobPart])) }));
      blob = new Blob(chunks, { type: "text/csv" });
    });
    return blob;
  }

  async #update(control: Options, reread = false): Promise<void> {
    if (reread) this.description = undefined;
    // A table keeps the options that it was opened with, so every call names all of them anew.
    const cleared = Object.fromEntries(READING.map((name) => [name, undefined]));
    this.options = { ...cleared, ...this.options };
    if (!this.#table) {
      const reading = Object.fromEntries(READING.map((name) => [name, this.options[name]]));
      this.#table = await open(this.#file as Blob, { ...reading, ...control });
    }
    const [table, results] = [this.#table, this.results];
    const call = { ...this.options, ...control };
    // Parsing a wide table's answer and first drawing it each take tens of milliseconds, so each gets a task of its own.
    if (!this.description) {
      const description = await table.describe(call);
      await new Promise((next) => setTimeout(next));
      control.signal?.throwIfAborted();
      this.description = description;
    }
    if (!this.options.target) return;
    const show = (report: Report): void => {
      if (results.report || control.signal?.aborted) return;
      Object.assign(results, { report, partial: true });
      this.#follow();
    };
    const onPartial = (report: Report): void => void setTimeout(show, 0, report);
    Object.assign(results, { report: await table.rank({ ...call, onPartial }), partial: false });
    this.#emit("result", results.report);
    this.#follow();
    await this.#learnMetrics();
  }

  async #learnMetrics(): Promise<void> {
    if (this.known.length === 0) this.known = await metrics();
  }

  /** Fetches whatever the open view lacks. */
  #follow(): void {
    const { results, opened, step } = this;
    const { report } = results;
    const table = this.#table as Table;
    this.#changed();
    if (!report) return;
    const ask = (name: string, call: (options: Options) => Promise<unknown>): void => {
      if (this.#asking.has(name)) return;
      this.#asking.add(name);
      void this.#run((control) => call({ ...this.options, ...control }));
    };
    const feature = report.features.find(({ name }) => name === opened);
    if (feature && step === "ranking" && !results.explanations.has(feature.name)) {
      ask(`explain ${opened}`, async (options) => {
        results.explanations.set(
          feature.name,
          await table.explain([feature.name, feature.partner ?? undefined], options),
        );
      });
    }
    if (step === "overlap" && !results.relations && this.top.length > 1) {
      ask("relate", async (options) =>
        Object.assign(results, {
          relations: await table.relate(
            this.top.map(({ name }) => name),
            options,
          ),
        }),
      );
    }
    const choosing = { ...this.choosing, metrics: [report.metrics[0]?.id as string] };
    if (step === "use" && !results.selection && this.choosing.select) {
      ask("select", async (options) =>
        Object.assign(results, { selection: await table.rank({ ...options, ...choosing }) }),
      );
    }
    if (step === "use" && !results.curve && report.rows >= 30) {
      ask("curve", async (options) =>
        Object.assign(results, { curve: await table.curve({ ...options, ...choosing }) }),
      );
    }
  }

  async #run(work: (control: Options) => Promise<unknown>): Promise<void> {
    const { signal } = this.#work;
    const onProgress = (progress: Progress): void => {
      this.progress = progress;
      this.#changed();
    };
    this.problem = undefined;
    this.#running++;
    this.#changed();
    try {
      await work({ signal, onProgress });
    } catch (error) {
      const code = error instanceof ImportancesError ? error.code : "unreadable";
      const foreign = code === "encoding" && this.#file ? await foreignBytes(this.#file) : undefined;
      if (!signal.aborted) {
        this.problem = { code, message: messageOf(error), foreign };
        this.#emit("error", error);
      }
    }
    if (--this.#running === 0) this.progress = undefined;
    this.#changed();
  }
}
