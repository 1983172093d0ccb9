import { html, nothing, svg, type TemplateResult } from "lit";
import { score } from "../../format.js";
import type { Report } from "../../index.js";
import type { Step } from "../../types.gen.js";
import { plainTable } from "../marks.js";
import { Figure, rankAll, scoreOf, work } from "./figure.js";
import { choices, readout, slider } from "./parts.js";
import { halves, xor } from "./patterns.js";
import { type Dot, link, Scatter } from "./scatter.js";

const TINY = "A tiny gap";

const PRESETS = {
  "x decides": () => halves(20),
  XOR: () => xor(24),
  [TINY](): Dot[] {
    const dots = halves(20);
    const [x, y] = dots[0] as Dot;
    return [...dots, [x + 0.05, y + 0.0001, 0]];
  },
};
const SCORES = { relief: "Relief ratio", relieff: "ReliefF", pearson: "Correlation", mi: "Mutual information (nats)" };

export class Relief extends Figure<{ steps: Step[]; report: Report }> {
  readonly #scatter = new Scatter((edited) => (edited ? this.changed() : this.shell.requestUpdate()));
  #preset: keyof typeof PRESETS = "x decides";
  #k = 2;
  #smoothing = 1;
  #playing: ReturnType<typeof setInterval> | undefined;

  override start(): this {
    this.#scatter.set(PRESETS[this.#preset]());
    this.#smoothing = this.#preset === TINY ? 0 : 1;
    return super.start();
  }

  override dispose(): void {
    super.dispose();
    clearInterval(this.#playing);
  }

  protected async compute(): Promise<{ steps: Step[]; report: Report }> {
    const [x, y, kind] = this.#scatter.columns;
    const options = { k: this.#k, smoothing: this.#smoothing };
    const report = await rankAll({ x, y, kind }, { target: "kind", metrics: Object.keys(SCORES), bins: 4, ...options });
    return { report, steps: await work("trace", [x, y, kind], options) };
  }

  #play(): void {
    const stop = (): void => {
      clearInterval(this.#playing);
      this.#playing = undefined;
      this.shell.requestUpdate();
    };
    const scatter = this.#scatter;
    if (this.#playing) {
      stop();
      return;
    }
    const pace = matchMedia("(prefers-reduced-motion: reduce)").matches ? 2000 : 600;
    this.#playing = setInterval(() => (scatter.picked < scatter.dots.length - 1 ? scatter.pick(1) : stop()), pace);
    scatter.pick(-scatter.picked);
  }

  protected view(): TemplateResult {
    const { dots, picked } = this.#scatter;
    const { steps = [], report } = this.result ?? {};
    const own = steps.filter(({ row }) => row === picked);
    const under = own.map(
      ({ hit, miss }) => svg`${link(dots[picked], dots[hit], "hit")}${link(dots[picked], dots[miss], "miss")}`,
    );
    const gap = (value = 0): string => (value > 0 && value < 0.005 ? value.toPrecision(1) : value.toFixed(2));
    const fraction = (step: Step, axis: number): TemplateResult => {
      const pad = this.#smoothing > 0 ? ` + ${gap(step.smoothing[axis] ?? 0)}` : "";
      return html`<td><span class="fraction"><span class="miss">${gap(step.missGaps[axis] ?? 0)}${pad}</span><span class="unseen"> over </span>
        <span class="hit">${gap(step.hitGaps[axis] ?? 0)}${pad}</span></span> → <b>${step.terms[axis]?.toFixed(1)}</b></td>`;
    };
    const sum = (axis: number): string =>
      steps.reduce((total, { row, terms }) => total + (row <= picked ? (terms[axis] ?? 0) : 0), 0).toFixed(1);
    const scores = Object.entries(SCORES).map(([id, title]) => [
      title,
      ...["x", "y"].map((name) => score(scoreOf(report, name, id))),
    ]);
    const show = (preset: keyof typeof PRESETS): void => {
      this.#preset = preset;
      this.start();
    };
    return html`<div class="pair">
      <div class="stack tight">${this.#scatter.view({ under, brush: dots[picked]?.[2] ?? 0 })}
        ${choices("Presets", Object.keys(PRESETS) as (keyof typeof PRESETS)[], this.#preset, show)}
        <div class="two">${slider(
          "K",
          this.#k,
          [1, 5],
          this.act((k) => {
            this.#k = k;
          }),
        )}
          ${slider(
            "Smoothing",
            this.#smoothing,
            [0, 1, 0.1],
            this.act((s) => {
              this.#smoothing = s;
            }),
          )}</div></div>
      <div class="stack tight">
        <b>Point ${picked + 1} of ${dots.length}</b>
        <small>Above each line, the gap to a <span class="miss">miss (dashed)</span>. Below it, the gap to a <span class="hit">hit (solid)</span>.</small>
        <table class="steps" aria-label="This point's terms"><thead><tr><th>k</th><th>In x</th><th>In y</th></tr></thead>
          <tbody>${own.map((step, k) => html`<tr><th scope="row">${k + 1}</th>${fraction(step, 0)}${fraction(step, 1)}</tr>`)}</tbody></table>
        ${own.length === 0 && report ? html`<small>This point has no hit, so it adds nothing.</small>` : nothing}
        <div class="row apart">${readout(["Sum so far, x", sum(0)], ["Sum so far, y", sum(1)])}
          <div class="row"><button @click=${() => this.#scatter.pick(1)}>Step</button><button @click=${() => this.#play()}>${this.#playing ? "Pause" : "Play"}</button></div></div>
        <div class="terms">${plainTable("Scores", ["Over all points", "x", "y"], scores)}</div>
      </div></div>`;
  }
}
