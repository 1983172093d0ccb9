import { html, nothing, svg, type TemplateResult } from "lit";
import { type Dot, link } from "../../charts/scatter.js";
import { ImportancesError } from "../../error.js";
import { score } from "../../format.js";
import type { Report } from "../../index.js";
import type { Step } from "../../types.gen.js";
import { rankAll, scoreOf, traceRelief } from "./engine.js";
import { Figure } from "./figure.js";
import { choices, slider } from "./inputs.js";
import { halves, xor } from "./patterns.js";
import { BRUSHES, type Brush } from "./point-editor.js";
import { compactTable, readout } from "./readouts.js";
import { AXES, sumOfTerms, termTable } from "./relief-terms.js";

/** Adds a neighbour of the first point, of its class, whose y is almost the same. */
function withNearTie(dots: Dot[]): Dot[] {
  const { x, y, label } = dots[0] as Dot;
  return [...dots, { x: x + 0.05, y: y + 0.0001, label }];
}

/** With so few points, the borders of XOR must be wide for its scores to stand clear of chance. */
const TIGHT_CLUSTER = 0.2;

const PRESETS = {
  "x decides": { dots: () => halves(20), smoothing: 1 },
  XOR: { dots: () => xor(24, TIGHT_CLUSTER), smoothing: 1 },
  "A tiny difference": { dots: () => withNearTie(halves(20)), smoothing: 0 },
};
type Preset = keyof typeof PRESETS;

/** The scores whose terms can be shown. */
const METHODS = {
  "Relief ratio": { subtracts: false, term: "divided by", distance: "in a straight line" },
  ReliefF: { subtracts: true, term: "less", distance: "by the x and y differences added up" },
};
type Method = keyof typeof METHODS;

const METRIC_TITLES = {
  relief: "Relief ratio",
  "relief-excess": "Relief excess",
  relieff: "ReliefF",
  multisurf: "MultiSURF",
  pearson: "Correlation",
  mi: "Mutual information (nats)",
};
/** So few points fill only a few bins. */
const BINS = 4;
const K_RANGE = { min: 1, max: 5 };
const SMOOTHING_RANGE = { min: 0, max: 1, step: 0.1 };
/** How long each point is shown while playing: usually, and for a reader who asked for less motion. */
const STEP_MILLISECONDS = 600;
const CALM_STEP_MILLISECONDS = 2000;

interface Result {
  report: Report;
  steps: Step[];
}

function runningSums(steps: Step[], lastPoint: number): TemplateResult {
  const taken = steps.filter(({ row }) => row <= lastPoint);
  return readout(...AXES.map((name, axis) => ({ label: `Sum so far, ${name}`, value: sumOfTerms(taken, axis) })));
}

function scoreTable(report: Report | undefined, steps: Step[]): TemplateResult {
  const rows = Object.entries(METRIC_TITLES).map(([metric, title]) => [
    title,
    ...AXES.map((name) => score(scoreOf(report, name, metric))),
  ]);
  const sums = [`Sum of the ${steps.length} terms`, ...AXES.map((_, axis) => sumOfTerms(steps, axis))];
  return compactTable("Scores", ["Over all points", ...AXES], [sums, ...rows]);
}

/** The Relief ratio and ReliefF, one point at a time. */
export class Relief extends Figure<Result> {
  #preset: Preset = "x decides";
  #method: Method = "Relief ratio";
  #brush: Brush = "● Circles";
  #k = 2;
  #smoothing = PRESETS[this.#preset].smoothing;
  readonly #editor = this.pointEditor(PRESETS[this.#preset].dots());
  /** Set while playing. */
  #timer: ReturnType<typeof setInterval> | undefined;

  override dispose(): void {
    super.dispose();
    clearInterval(this.#timer);
  }

  /** K, or less if a class is too small for every point to have K hits. */
  get #usableK(): number {
    return Math.min(this.#k, this.#editor.smallerClassSize - 1);
  }

  protected async compute(): Promise<Result> {
    const { columns } = this.#editor;
    if (this.#usableK < 1) {
      throw new ImportancesError("constant-target", "Relief needs at least two circles and two squares. Add some.");
    }
    const options = { k: this.#usableK, smoothing: this.#smoothing };
    const metrics = Object.keys(METRIC_TITLES);
    const report = await rankAll(columns, { target: "label", metrics, bins: BINS, ...options });
    return { report, steps: await traceRelief(columns, options) };
  }

  #play(): void {
    const editor = this.#editor;
    const isAtEnd = (): boolean => editor.pickedIndex >= editor.dots.length - 1;
    const advance = (): void => (isAtEnd() ? this.#pause() : this.#step());
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#timer = setInterval(advance, calm ? CALM_STEP_MILLISECONDS : STEP_MILLISECONDS);
    editor.pick(isAtEnd() ? 0 : editor.pickedIndex);
  }

  #pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.host.requestUpdate();
  }

  #step(): void {
    this.#editor.pick(this.#editor.pickedIndex + 1);
  }

  #plot(pickedSteps: Step[]): TemplateResult {
    const { dots, pickedDot } = this.#editor;
    const links = pickedSteps.map(
      ({ hit, miss }) => svg`${link(pickedDot, dots[hit], "hit")}${link(pickedDot, dots[miss], "miss")}`,
    );
    return this.#editor.view({ underlay: links, newLabel: BRUSHES[this.#brush] });
  }

  #controls(): TemplateResult {
    const showPreset = this.handler((preset: Preset) => {
      this.#preset = preset;
      this.#smoothing = PRESETS[preset].smoothing;
      this.#editor.replace(PRESETS[preset].dots());
    });
    const setK = this.handler((k: number) => {
      this.#k = k;
    });
    const setSmoothing = this.handler((smoothing: number) => {
      this.#smoothing = smoothing;
    });
    const setBrush = this.handler((brush: Brush) => {
      this.#brush = brush;
    });
    const k = this.#usableK;
    const isLowered = k >= 1 && k < this.#k;
    return html`
      <div class="row"><small>Add</small>${choices("What to add", BRUSHES, this.#brush, setBrush)}</div>
      ${choices("Presets", PRESETS, this.#preset, showPreset)}
      <div class="two-across">
        ${slider("K", this.#k, K_RANGE, setK)}
        ${slider("Smoothing", this.#smoothing, SMOOTHING_RANGE, setSmoothing)}
      </div>
      ${isLowered ? html`<small>One class has only ${k + 1} points, so K is ${k} for now.</small>` : nothing}`;
  }

  #playButtons(): TemplateResult {
    const playing = this.#timer !== undefined;
    const toggle = (): void => (playing ? this.#pause() : this.#play());
    return html`<div class="row">
      <button @click=${() => this.#step()}>Step</button>
      <button @click=${toggle}>${playing ? "Pause" : "Play"}</button>
    </div>`;
  }

  protected view(): TemplateResult {
    const { dots, pickedIndex } = this.#editor;
    const { subtracts, term, distance } = METHODS[this.#method];
    const steps = this.result?.steps.filter((step) => step.subtracts === subtracts) ?? [];
    const pickedSteps = steps.filter(({ row }) => row === pickedIndex);
    const setMethod = this.handler((method: Method) => {
      this.#method = method;
    });
    const working = html`
      <div class="row apart">
        <b>Point ${pickedIndex + 1} of ${dots.length}</b>
        ${choices("Whose terms to show", METHODS, this.#method, setMethod)}
      </div>
      <small>
        The difference from a <span class="miss">miss (dashed)</span>, ${term} that from a
        <span class="hit">hit (solid)</span>, each as a share of the column's range. Nearness is measured ${distance}.
      </small>
      ${termTable(pickedSteps)}
      <div class="row apart">${runningSums(steps, pickedIndex)}${this.#playButtons()}</div>
      ${scoreTable(this.result?.report, steps)}`;
    return html`<div class="halves">
      <div class="stack tight">${this.#plot(pickedSteps)}${this.#controls()}</div>
      <div class="stack tight">${this.#usableK >= 1 ? working : nothing}</div>
    </div>`;
  }
}
