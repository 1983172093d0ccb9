import { html, type TemplateResult } from "lit";
import { shortPercent } from "../../charts/numbers.js";
import { score } from "../../format.js";
import { mutualInformation, type Report } from "../../index.js";
import { toggled } from "../controls.js";
import { rankAll, scoreOf } from "./engine.js";
import { Figure } from "./figure.js";
import { choices } from "./inputs.js";
import { listOf } from "./random.js";
import { readout, scoreBars } from "./readouts.js";

// The last three bits of a day's number give it each mix of heat, wind and weekend equally often.
const DAYS = listOf(800, (day) => ({ hot: day & 1, calm: (day >> 1) & 1, weekend: (day >> 2) & 1 }));
const COLUMNS: Record<string, number[]> = {
  "Hot in °C": DAYS.map(({ hot }) => hot),
  "Hot in °F": DAYS.map(({ hot }) => hot),
  "Hot in kelvin": DAYS.map(({ hot }) => hot),
  "No wind": DAYS.map(({ calm }) => calm),
  Weekend: DAYS.map(({ weekend }) => weekend),
};
const NAMES = Object.keys(COLUMNS);
/** Heat counts double. */
const SALES = DAYS.map(({ hot, calm, weekend }) => 2 * hot + calm + weekend);

/** Each button's value for the option `select`. */
const METHODS = { "The top three": "top", "Three by CMIM": "cmim", "Three by JMI": "jmi" };
type Method = keyof typeof METHODS;

interface Result {
  report: Report;
  /** What the chosen columns tell together, in nats. */
  together: number;
}

/** One column of labels, with a label for each combination of the named columns' values. */
function combined(names: string[]): string[] {
  return DAYS.map((_, day) => {
    const values = names.map((name) => COLUMNS[name]?.[day]);
    // The word keeps a label from being read as a number, or as missing when no column is named.
    return `is ${values.join(",")}`;
  });
}

/** The best columns one by one are not the best together. */
export class Choosing extends Figure<Result> {
  /** Undefined once the reader has chosen by hand. */
  #method: Method | undefined = "The top three";
  #chosen: string[] = [];

  protected async compute(): Promise<Result> {
    const method = this.#method;
    const select = method ? METHODS[method] : "top";
    const report = await rankAll({ ...COLUMNS, sales: SALES }, { target: "sales", metrics: ["mi"], select, top: 3 });
    // The reader may have chosen otherwise in the meantime.
    if (method && method === this.#method) this.#chosen = report.selection;
    return { report, together: await mutualInformation(combined(this.#chosen), SALES) };
  }

  #checkbox(name: string): TemplateResult {
    const toggle = this.handler(() => {
      this.#chosen = toggled(NAMES, this.#chosen, name);
      this.#method = undefined;
    });
    const checked = this.#chosen.includes(name);
    return html`<label><input type="checkbox" .checked=${checked} @change=${toggle}> ${name}</label>`;
  }

  protected view(): TemplateResult {
    const { report, together } = this.result ?? {};
    const entropy = report?.target.entropy ?? 1;
    const removed = together === undefined ? undefined : together / entropy;
    const bars = NAMES.map((name) => ({
      name,
      value: scoreOf(report, name, "mi"),
      dimmed: !this.#chosen.includes(name),
    }));
    const setMethod = this.handler((method: Method) => {
      this.#method = method;
    });
    return html`<div class="halves">
      ${scoreBars("What each tells alone, in nats", bars, entropy)}
      <div class="stack">
        ${readout({ label: "Uncertainty removed together", value: shortPercent(removed) })}
        <small>Together they tell ${score(together)} of the ${score(report?.target.entropy)} nats in the sales.</small>
        ${choices("Methods", METHODS, this.#method, setMethod)}
        <div class="two-across" role="group" aria-label="Chosen columns">
          ${NAMES.map((name) => this.#checkbox(name))}
        </div>
      </div>
    </div>`;
  }
}
