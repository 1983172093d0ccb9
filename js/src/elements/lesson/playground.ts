import { html, nothing, type TemplateResult } from "lit";
import type { OpenTable } from "../../api/table.js";
import { ImportancesError } from "../../error.js";
import { type Description, open, type Report, type Table } from "../../index.js";
import type { Scatter as Sampled } from "../../types.gen.js";
import { menu } from "../controls.js";
import { clip, plainTable, shownScore } from "../marks.js";
import { Figure, rankAll } from "./figure.js";
import { choices } from "./parts.js";
import { halves, noise, ring, xor } from "./patterns.js";
import { type Dot, Scatter } from "./scatter.js";

const PRESETS = {
  Ring: () => ring(80),
  Halves: () => halves(80),
  XOR: () => xor(80),
  Noise: () => noise(80),
  Blank: (): Dot[] => [],
};
const BRUSHES = ["● Circles", "■ Squares"];
const METRICS = ["importance", "pearson", "mi", "conditional-entropy", "mi-knn", "relief-excess", "relieff"];

/** The reader's own file, and the columns taken from it: across, up and class. */
interface Own {
  file: Blob;
  table?: Table;
  description?: Description;
  names: string[];
  classes?: string[];
  /** Set once the points are those of the names. */
  taken?: boolean;
}

export class Playground extends Figure<Report> {
  readonly #scatter = new Scatter((edited) => (edited ? this.changed() : this.shell.requestUpdate()));
  #preset: keyof typeof PRESETS | undefined = "Ring";
  #brush = 0;
  #own: Own | undefined;

  override start(): this {
    this.#use(undefined);
    this.#scatter.set(PRESETS[this.#preset ?? "Blank"]());
    return super.start();
  }

  override dispose(): void {
    super.dispose();
    this.#use(undefined);
  }

  #use(file: Blob | undefined): void {
    this.#own?.table?.close();
    this.#own = file && { file, names: [] };
    if (file) this.#preset = undefined;
  }

  async #take(own: Own): Promise<void> {
    own.taken = true;
    own.table ??= await open(own.file);
    try {
      own.description ??= await own.table.describe();
      const { columns, suggested } = own.description;
      const numeric = columns
        .filter(({ kind, name }) => kind !== "categorical" && name !== suggested)
        .map(({ name }) => name);
      if (numeric.length < 2 || !suggested)
        throw new ImportancesError(
          "no-features",
          "The playground needs two columns of numbers, and another for the class.",
        );
      if (own.names.length === 0) own.names = [...numeric.slice(0, 2), suggested];
      const sampled = await (own.table as OpenTable).call<Sampled>(
        "scatter",
        { target: own.names[2] },
        { columns: own.names.slice(0, 2) },
      );
      own.classes = sampled.classes;
      if (own === this.#own) this.#scatter.set(sampled.points);
    } finally {
      if (own !== this.#own) own.table.close();
    }
  }

  protected async compute(): Promise<Report> {
    if (this.#own && !this.#own.taken) await this.#take(this.#own);
    const [x, y, kind] = this.#scatter.columns;
    if (new Set(kind).size < 2) throw new ImportancesError("constant-target", "Draw some circles and some squares.");
    return rankAll({ x, y, kind }, { target: "kind", metrics: METRICS, k: 5, bins: 5 });
  }

  #ownControls(): TemplateResult {
    const own = this.#own;
    const columns = own?.description?.columns ?? [];
    const picker = (label: string, i: number): TemplateResult =>
      menu(
        label,
        columns
          .filter(({ kind }) => i === 2 || kind !== "categorical")
          .slice(0, 500)
          .map(({ name }) => [name, name]),
        own?.names[i],
        this.act((name) => Object.assign(own as Own, { names: own?.names.with(i, name as string), taken: false })),
      );
    const choose = this.act(({ target }: Event) => this.#use((target as HTMLInputElement).files?.[0]));
    return html`<label class="field"><span>Or take up to 200 rows of your own CSV. It stays on this device.</span><input type="file" @change=${choose}></label>
      ${own?.names.length ? html`<div class="three">${["Across", "Up", "Class"].map(picker)}</div>` : nothing}
      ${own?.classes ? html`<small>Circles: ${own.classes[0]}. Squares: ${own.classes[1]}.</small>` : nothing}`;
  }

  protected view(): TemplateResult {
    const report = this.result;
    const [x = "x", y = "y"] = this.#own?.names.map((name) => clip(name, 16)) ?? [];
    const features = ["x", "y"].flatMap((name) => report?.features.filter((feature) => feature.name === name) ?? []);
    const rows =
      report?.metrics.map((metric) => [
        metric.title,
        ...features.map((feature) => shownScore(report, feature, metric)),
      ]) ?? [];
    const show = (preset: keyof typeof PRESETS): void => {
      this.#preset = preset;
      this.start();
    };
    const verdict = (text = "constant"): string => text.replace(/"([xy])"/, (_, name) => (name === "x" ? x : y));
    return html`<div class="pair">
      <div class="stack tight">${this.#scatter.view({ axes: [x, y], brush: this.#brush, paints: true })}
        ${choices(
          "What to draw",
          BRUSHES,
          BRUSHES[this.#brush],
          this.act((brush) => {
            this.#brush = BRUSHES.indexOf(brush);
          }),
        )}
        ${choices("Presets", Object.keys(PRESETS) as (keyof typeof PRESETS)[], this.#preset, show)}</div>
      <div class="stack tight"><div class="terms">${plainTable("Scores", ["", x, y], rows)}</div>
        <p aria-live="polite">${features.map((feature, i) => html`<small><b>${i ? y : x}:</b> ${verdict(feature.verdict?.text)}.</small> `)}</p>
        ${this.#ownControls()}</div></div>`;
  }
}
