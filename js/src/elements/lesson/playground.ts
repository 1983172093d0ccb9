import { html, nothing, type TemplateResult } from "lit";
import type { Dot } from "../../charts/scatter.js";
import { ImportancesError } from "../../error.js";
import { score, shownScore } from "../../format.js";
import type { Feature, Report, Summary } from "../../index.js";
import type { View } from "../content.js";
import { type MenuItem, menu } from "../controls.js";
import { featureOf, rankAll } from "./engine.js";
import { Figure } from "./figure.js";
import { choices } from "./inputs.js";
import { canBeAxis, OwnFile, type Roles } from "./own-file.js";
import { halves, noise, ring, xor } from "./patterns.js";
import { BRUSHES, type Brush } from "./point-editor.js";
import { compactTable } from "./readouts.js";

const POINTS = 80;
const PRESETS = {
  Ring: () => ring(POINTS),
  Halves: () => halves(POINTS),
  XOR: () => xor(POINTS),
  Noise: () => noise(POINTS),
  Blank: (): Dot[] => [],
};
type Preset = keyof typeof PRESETS;

const RANK_OPTIONS = {
  metrics: ["importance", "pearson", "mi", "conditional-entropy", "mi-knn", "relief-excess", "relieff"],
  // Small enough for a few dozen points.
  k: 5,
  bins: 5,
};
/** A longer menu of columns would be slow to draw at every move of a point. */
const MOST_MENU_ITEMS = 500;
/** The pixels that a column's name may take: two of them must fit beside the metrics' titles on a phone. */
const NAME_WIDTH = 105;

interface Result {
  report: Report;
  /** The report's columns for the two axes: across, then up. */
  features: Feature[];
}

/** Every metric, on points that the reader draws or takes from a file. */
export class Playground extends Figure<Result> {
  /** Undefined while the points come from a file. */
  #preset: Preset | undefined = "Ring";
  #brush: Brush = "● Circles";
  #file: OwnFile | undefined;
  readonly #editor = this.pointEditor(PRESETS.Ring());

  override dispose(): void {
    super.dispose();
    this.#useFile(undefined);
  }

  protected async compute(): Promise<Result> {
    const file = this.#file;
    if (file?.needsSample) {
      // If the file is refused, no earlier points may pass for its own.
      this.#editor.replace([]);
      const dots = await file.sample();
      if (file === this.#file) this.#editor.replace(dots);
    }
    const { x, y, label } = this.#editor.columns;
    if (this.#editor.smallerClassSize === 0) {
      const message = file?.classes
        ? "These rows are all of one class. Choose other columns, or draw the other class."
        : "Draw some circles and some squares.";
      throw new ImportancesError("constant-target", message);
    }

    // The engine gets the real names, since one column's verdict may name the other.
    const [across, up] = this.#axisNames();
    // Being longer than both, this name cannot be either.
    const target = `class by ${across} and ${up}`;
    const report = await rankAll({ [across]: x, [up]: y, [target]: label }, { ...RANK_OPTIONS, target });
    const features = [across, up].flatMap((name) => featureOf(report, name) ?? []);
    return { report, features };
  }

  /** Two different names, even when both axes show the same column. */
  #axisNames(): [string, string] {
    const { across = "x", up = "y" } = this.#file?.roles ?? {};
    return [across, up === across ? `${up} again` : up];
  }

  #useFile(chosen: File | undefined): void {
    this.#file?.close();
    this.#file = chosen && new OwnFile(chosen);
    if (chosen) this.#preset = undefined;
  }

  #roleMenus(): View {
    const file = this.#file;
    if (!file?.roles || !file.description) return nothing;
    const { roles } = file;
    const { columns } = file.description;
    const roleMenu = (label: string, role: keyof Roles, offered: Summary[]): TemplateResult => {
      const items = offered.slice(0, MOST_MENU_ITEMS).map(({ name }): MenuItem<string> => [name, name]);
      const choose = this.handler((name: string) => file.setRoles({ ...roles, [role]: name }));
      return menu(label, items, roles[role], choose);
    };
    return html`<div class="three-across">
      ${roleMenu("Across", "across", columns.filter(canBeAxis))}
      ${roleMenu("Up", "up", columns.filter(canBeAxis))}
      ${roleMenu("Class", "label", columns)}
    </div>`;
  }

  #fileControls(): TemplateResult {
    const chooseFile = this.handler((event: Event) => {
      const input = event.target as HTMLInputElement;
      const chosen = input.files?.[0];
      if (chosen) this.#useFile(chosen);
      // An input that still held the file would not report it being chosen again.
      input.value = "";
    });
    const { name, classes } = this.#file ?? {};
    return html`
      <small>Or take up to 200 rows of your own CSV. It stays on this device.</small>
      <div class="row">
        <label class="button">Choose a file<input class="visually-hidden" type="file" @change=${chooseFile}></label>
        <bdi>${name}</bdi>
      </div>
      ${this.#roleMenus()}
      ${classes ? html`<small>Circles: ${classes[0]}. Squares: ${classes[1]}.</small>` : nothing}`;
  }

  #drawingControls(): TemplateResult {
    const setBrush = this.handler((brush: Brush) => {
      this.#brush = brush;
    });
    const showPreset = this.handler((preset: Preset) => {
      this.#useFile(undefined);
      this.#preset = preset;
      this.#editor.replace(PRESETS[preset]());
    });
    return html`
      ${choices("What to draw", BRUSHES, this.#brush, setBrush)}
      ${choices("Presets", PRESETS, this.#preset, showPreset)}`;
  }

  #scores(axes: string[]): TemplateResult {
    const { report, features = [] } = this.result ?? {};
    const rows = report?.metrics.map((metric) => [
      metric.title,
      ...features.map((feature) => shownScore(report, feature, metric)),
    ]);
    if (report) {
      rows?.push(
        ["Importance, in nats", ...features.map(({ importance }) => score(importance))],
        ["The class's entropy, H(y)", ...features.map(() => score(report.target.entropy))],
      );
    }
    const verdicts = features.map(
      ({ verdict }, axis) => html`<small><b>${axes[axis]}:</b> ${verdict?.text ?? "constant"}.</small> `,
    );
    return html`
      ${compactTable("Scores", ["", ...axes], rows ?? [])}
      <p aria-live="polite">${verdicts}</p>`;
  }

  protected view(): TemplateResult {
    const { font } = this.host.space;
    const [across, up] = this.#axisNames();
    const axes: [string, string] = [font.clip(across, NAME_WIDTH), font.clip(up, NAME_WIDTH)];
    return html`<div class="halves">
      <div class="stack tight">
        ${this.#editor.view({ axes, newLabel: BRUSHES[this.#brush], paints: true })}
        ${this.#drawingControls()}
      </div>
      <div class="stack tight">${this.#scores(axes)}${this.#fileControls()}</div>
    </div>`;
  }
}
