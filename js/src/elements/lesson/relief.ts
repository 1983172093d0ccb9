import { html, nothing, svg, type TemplateResult } from "lit";
import { type Dot, link } from "../../charts/scatter.js";
import { score } from "../../format.js";
import type { Report } from "../../index.js";
import type { Step } from "../../types.gen.js";
import { rankAll, scoreOf, traceRelief } from "./engine.js";
import { Figure } from "./figure.js";
import { choices, slider } from "./inputs.js";
import { halves, xor } from "./patterns.js";
import { compactTable, readout } from "./readouts.js";

/** Adds a neighbour of the first point, of its class, whose y is almost the same. */
function withNearTie(dots: Dot[]): Dot[] {
  const { x, y, label } = dots[0] as Dot;
  return [...dots, { x: x + 0.05, y: y + 0.0001, label }];
}

const PRESETS = {
  "x decides": { dots: () => halves(20), smoothing: 1 },
  XOR: { dots: () => xor(24), smoothing: 1 },
  "A tiny difference": { dots: () => withNearTie(halves(20)), smoothing: 0 },
};
type Preset = keyof typeof PRESETS;

const METRIC_TITLES = {
  relief: "Relief ratio",
  relieff: "ReliefF",
  pearson: "Correlation",
  mi: "Mutual information (nats)",
};
/** So few points fill only a few bins. */
const BINS = 4;
const AXES = ["x", "y"];
const K_RANGE = { min: 1, max: 5 };
const SMOOTHING_RANGE = { min: 0, max: 1, step: 0.1 };
/** How long each point is shown while playing: usually, and for a reader who asked for less motion. */
const STEP_MILLISECONDS = 600;
const CALM_STEP_MILLISECONDS = 2000;
/** With two decimals, a difference below this would be written as zero. */
const ROUNDS_TO_ZERO = 0.005;

interface Result {
  report: Report;
  steps: Step[];
}

function differenceText(value = 0): string {
  return value > 0 && value < ROUNDS_TO_ZERO ? value.toPrecision(1) : value.toFixed(2);
}

/** One term of the ratio, as a fraction and its value. */
function termCell(step: Step, axis: number, smoothed: boolean): TemplateResult {
  const smoothing = smoothed ? ` + ${differenceText(step.smoothing[axis])}` : "";
  return html`<td>
    <span class="fraction">
      <span class="miss">${differenceText(step.missDifferences[axis])}${smoothing}</span>
      <span class="visually-hidden"> over </span>
      <span class="hit">${differenceText(step.hitDifferences[axis])}${smoothing}</span>
    </span>
    → <b>${step.terms[axis]?.toFixed(1)}</b>
  </td>`;
}

function termTable(steps: Step[], smoothed: boolean): TemplateResult {
  const row = (step: Step, k: number): TemplateResult =>
    html`<tr><th scope="row">${k + 1}</th>${AXES.map((_, axis) => termCell(step, axis, smoothed))}</tr>`;
  return html`<table class="steps" aria-label="This point's terms">
    <thead><tr><th>k</th><th>In x</th><th>In y</th></tr></thead>
    <tbody>${steps.map(row)}</tbody>
  </table>`;
}

function runningSums(steps: Step[], lastPoint: number): TemplateResult {
  const taken = steps.filter(({ row }) => row <= lastPoint);
  const readings = AXES.map((name, axis) => {
    const sum = taken.reduce((total, { terms }) => total + (terms[axis] ?? 0), 0);
    return { label: `Sum so far, ${name}`, value: sum.toFixed(1) };
  });
  return readout(...readings);
}

function scoreTable(report: Report | undefined): TemplateResult {
  const rows = Object.entries(METRIC_TITLES).map(([metric, title]) => [
    title,
    ...AXES.map((name) => score(scoreOf(report, name, metric))),
  ]);
  return compactTable("Scores", ["Over all points", ...AXES], rows);
}

/** The Relief ratio, one point at a time. */
export class Relief extends Figure<Result> {
  #preset: Preset = "x decides";
  #k = 2;
  #smoothing = PRESETS[this.#preset].smoothing;
  readonly #editor = this.pointEditor(PRESETS[this.#preset].dots());
  /** Set while playing. */
  #timer: ReturnType<typeof setInterval> | undefined;

  override dispose(): void {
    super.dispose();
    clearInterval(this.#timer);
  }

  protected async compute(): Promise<Result> {
    const { columns } = this.#editor;
    const options = { k: this.#k, smoothing: this.#smoothing };
    const metrics = Object.keys(METRIC_TITLES);
    const report = await rankAll(columns, { target: "label", metrics, bins: BINS, ...options });
    return { report, steps: await traceRelief(columns, options) };
  }

  #play(): void {
    const editor = this.#editor;
    const advance = (): void => {
      if (editor.pickedIndex < editor.dots.length - 1) this.#step();
      else this.#pause();
    };
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#timer = setInterval(advance, calm ? CALM_STEP_MILLISECONDS : STEP_MILLISECONDS);
    editor.pick(0);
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
    return this.#editor.view({ underlay: links, newLabel: pickedDot?.label ?? 0 });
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
    return html`
      ${choices("Presets", PRESETS, this.#preset, showPreset)}
      <div class="two-across">
        ${slider("K", this.#k, K_RANGE, setK)}
        ${slider("Smoothing", this.#smoothing, SMOOTHING_RANGE, setSmoothing)}
      </div>`;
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
    const { steps = [], report } = this.result ?? {};
    const pickedSteps = steps.filter(({ row }) => row === pickedIndex);
    const hasNoHit = report !== undefined && pickedSteps.length === 0;
    return html`<div class="halves">
      <div class="stack tight">${this.#plot(pickedSteps)}${this.#controls()}</div>
      <div class="stack tight">
        <b>Point ${pickedIndex + 1} of ${dots.length}</b>
        <small>
          Above each line, the difference from a <span class="miss">miss (dashed)</span>.
          Below it, that from a <span class="hit">hit (solid)</span>.
        </small>
        ${termTable(pickedSteps, this.#smoothing > 0)}
        ${hasNoHit ? html`<small>This point has no hit, so it adds nothing.</small>` : nothing}
        <div class="row apart">${runningSums(steps, pickedIndex)}${this.#playButtons()}</div>
        ${scoreTable(report)}
      </div>
    </div>`;
  }
}
