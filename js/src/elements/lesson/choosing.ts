import { html, type TemplateResult } from "lit";
import { score } from "../../format.js";
import { mutualInformation, type Report } from "../../index.js";
import { Figure, rankAll, scoreOf, times } from "./figure.js";
import { choices, meters, readout, whole } from "./parts.js";

// Every mix of heat, wind and day occurs equally often. Heat counts double towards sales.
const ROWS = times(800, (row) => ({ hot: row & 1, calm: (row >> 1) & 1, weekend: (row >> 2) & 1 }));
const COLUMNS = {
  "Hot in °C": ROWS.map(({ hot }) => hot),
  "Hot in °F": ROWS.map(({ hot }) => hot),
  "Hot in kelvin": ROWS.map(({ hot }) => hot),
  "No wind": ROWS.map(({ calm }) => calm),
  Weekend: ROWS.map(({ weekend }) => weekend),
};
const SALES = ROWS.map(({ hot, calm, weekend }) => 2 * hot + calm + weekend);
const METHODS = { "The top three": "top", "Three by CMIM": "cmim" };

type Name = keyof typeof COLUMNS;

export class Choosing extends Figure<{ report: Report; together: number }> {
  #method: keyof typeof METHODS | undefined = "The top three";
  #chosen: string[] = [];

  protected async compute(): Promise<{ report: Report; together: number }> {
    const method = this.#method;
    const report = await rankAll(
      { ...COLUMNS, SALES },
      { target: "SALES", metrics: ["mi"], select: METHODS[method ?? "The top three"], top: 3 },
    );
    if (method && method === this.#method) this.#chosen = report.selection;
    const joined = SALES.map((_, row) => `is ${this.#chosen.map((name) => COLUMNS[name as Name][row])}`);
    return { report, together: await mutualInformation(joined, SALES) };
  }

  protected view(): TemplateResult {
    const { report, together } = this.result ?? {};
    const entropy = report?.target.entropy ?? 1;
    const names = Object.keys(COLUMNS);
    const flip = (name: string): void => {
      this.#chosen = names.filter((other) => this.#chosen.includes(other) !== (other === name));
      this.#method = undefined;
    };
    const alone = (name: string): number | undefined => scoreOf(report, name, "mi");
    return html`<div class="pair">
      ${meters(
        "What each tells alone, in nats",
        names.map((name) => [
          name,
          (alone(name) ?? 0) / entropy,
          score(alone(name)),
          this.#chosen.includes(name) ? "" : "noise",
        ]),
      )}
      <div class="stack">
        ${readout(["Uncertainty removed together", whole(together === undefined ? undefined : together / entropy)])}
        ${choices(
          "Methods",
          Object.keys(METHODS) as (keyof typeof METHODS)[],
          this.#method,
          this.act((method) => {
            this.#method = method;
          }),
        )}
        <div class="two" role="group" aria-label="Chosen columns">${names.map(
          (name) =>
            html`<label><input type="checkbox" .checked=${this.#chosen.includes(name)} @change=${this.act(() => flip(name))}> ${name}</label>`,
        )}</div>
      </div></div>`;
  }
}
