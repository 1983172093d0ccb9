// Figures with so few rows that their metrics can be worked out with a pencil.

import { html, type TemplateResult } from "lit";
import { score } from "../../format.js";
import type { Report } from "../../index.js";
import { rankAll, scoreOf } from "./engine.js";
import { Figure } from "./figure.js";
import { slider } from "./inputs.js";
import { compactTable, readout } from "./readouts.js";

const X = [1, 2, 3, 4, 5];
const FIRST_FOUR_Y = [4, 3, 2, 1];
const LAST_Y_RANGE = { min: 0, max: 40 };

/** One value that can grow without end sways Pearson's correlation, and not Spearman's. */
export class Spearman extends Figure<Report> {
  #lastY = 20;

  get #y(): number[] {
    return [...FIRST_FOUR_Y, this.#lastY];
  }

  protected compute(): Promise<Report> {
    return rankAll({ x: X, y: this.#y }, { target: "y", numeric: ["x", "y"], metrics: ["pearson", "spearman"] });
  }

  protected view(): TemplateResult {
    const setLastY = this.handler((y: number) => {
      this.#lastY = y;
    });
    const correlations = readout(
      { label: "Pearson", value: score(scoreOf(this.result, "x", "pearson")) },
      { label: "Spearman", value: score(scoreOf(this.result, "x", "spearman")) },
    );
    const rows = [
      ["x", ...X.map(String)],
      ["y", ...this.#y.map(String)],
    ];
    return html`<div class="halves">
      ${compactTable("The five points", ["Point", "A", "B", "C", "D", "E"], rows)}
      <div class="stack tight">${correlations}${slider("y of point E", this.#lastY, LAST_Y_RANGE, setLastY)}</div>
    </div>`;
  }
}

const FAILED_HOURS = [1, 2, 6];
const FIRST_PASSED_HOURS = [3, 5];
const PASSED = ["no", "no", "no", "yes", "yes", "yes"];
const HOURS_RANGE = { min: 0, max: 20 };

/** How far apart two classes lie in a number: by their means, and by their order. */
export class TwoClasses extends Figure<Report> {
  #lastHours = 7;

  get #passedHours(): number[] {
    return [...FIRST_PASSED_HOURS, this.#lastHours];
  }

  protected compute(): Promise<Report> {
    const columns = { hours: [...FAILED_HOURS, ...this.#passedHours], passed: PASSED };
    return rankAll(columns, { target: "passed", numeric: ["hours"], metrics: ["eta", "auc"] });
  }

  protected view(): TemplateResult {
    const setHours = this.handler((hours: number) => {
      this.#lastHours = hours;
    });
    const scores = readout(
      { label: "Correlation ratio", value: score(scoreOf(this.result, "hours", "eta")) },
      { label: "AUC", value: score(scoreOf(this.result, "hours", "auc")) },
    );
    const rows = [
      ["Failed", ...FAILED_HOURS.map(String)],
      ["Passed", ...this.#passedHours.map(String)],
    ];
    return html`<div class="halves">
      ${compactTable("Hours of study", ["Hours of study", "First", "Second", "Third"], rows)}
      <div class="stack tight">
        ${scores}${slider("Hours of the third who passed", this.#lastHours, HOURS_RANGE, setHours)}
      </div>
    </div>`;
  }
}
