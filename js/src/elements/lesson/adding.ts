import { html, type TemplateResult } from "lit";
import { listed, score } from "../../format.js";
import { type Feature, mutualInformation, type Report } from "../../index.js";
import { toggled } from "../controls.js";
import { combined, featureOf, rankAll, scoreOf } from "./engine.js";
import { Figure } from "./figure.js";
import { slider } from "./inputs.js";
import { coinTosses, flats } from "./made-up.js";
import { compactTable, readout, scoreBars } from "./readouts.js";

const { columns: COLUMNS, sold: SOLD } = flats();
const NAMES = Object.keys(COLUMNS);
const COINS_RANGE = { min: 0, max: 12 };

function columnsNamed(names: string[]): Record<string, string[]> {
  return Object.fromEntries(Object.entries(COLUMNS).filter(([name]) => names.includes(name)));
}

function shortList(columns: Record<string, string[]>): Promise<Report> {
  return rankAll({ ...columns, sold: SOLD }, { target: "sold", metrics: ["importance", "mi"] });
}

function whatItAdds(feature: Feature | undefined): string {
  if (feature?.coveredBy) return `covered by ${listed(feature.coveredBy)}`;
  if (feature?.adds === null) return "nothing";
  return score(feature?.adds);
}

/** Adds up the rounded parts, so that the learner's own sum agrees to the last digit. */
function sumAsShown(report: Report | undefined): string {
  const parts = report?.features.map(({ adds }) => Number(score(adds ?? 0)));
  return score(parts?.reduce((sum, part) => sum + part, 0));
}

/** What each column tells alone, beside what it adds to the short list. */
export class Adding extends Figure<Report> {
  #offered = NAMES;

  protected compute(): Promise<Report> {
    return shortList(columnsNamed(this.#offered));
  }

  #checkbox(name: string): TemplateResult {
    const toggle = this.handler(() => {
      this.#offered = toggled(NAMES, this.#offered, name);
    });
    const checked = this.#offered.includes(name);
    const isLast = checked && this.#offered.length === 1;
    return html`<label><input type="checkbox" .checked=${checked} ?disabled=${isLast} @change=${toggle}> ${name}</label>`;
  }

  protected view(): TemplateResult {
    const report = this.result;
    const rows = NAMES.map((name) => [name, score(scoreOf(report, name, "mi")), whatItAdds(featureOf(report, name))]);
    return html`<div class="halves">
      ${compactTable("What each column tells and adds", ["In nats", "Tells alone", "Adds"], rows)}
      <div class="stack">
        ${readout({ label: "Together, on held-out rows", value: sumAsShown(report), unit: "nats" })}
        <div class="two-across" role="group" aria-label="Columns on offer">
          ${NAMES.map((name) => this.#checkbox(name))}
        </div>
      </div>
    </div>`;
  }
}

interface Scores {
  report: Report;
  /** The mutual information of all the columns at once, in nats. */
  onOwnRows: number;
}

/** Useless columns raise a score on the rows that it was learned from, and not on others. */
export class HeldOut extends Figure<Scores> {
  #coins = 8;

  protected async compute(): Promise<Scores> {
    const columns = { ...columnsNamed(["Cheap", "Balcony"]), ...coinTosses(this.#coins) };
    const report = await shortList(columns);
    return { report, onOwnRows: await mutualInformation(combined(Object.values(columns)), SOLD) };
  }

  protected view(): TemplateResult {
    const { report, onOwnRows } = this.result ?? {};
    const entropy = report?.target.entropy;
    const bars = [
      { name: "All there is to know", value: entropy, dimmed: true },
      { name: "All columns, own rows", value: onOwnRows, dimmed: false },
      { name: "Short list, held out", value: report?.explained?.value, dimmed: false },
    ];
    const setCoins = this.handler((coins: number) => {
      this.#coins = coins;
    });
    return html`
      ${scoreBars("What is told about a sale, in nats", bars, entropy ?? 1)}
      ${slider("Columns of coin tosses", this.#coins, COINS_RANGE, setCoins)}
      <p>The short list: <b>${listed(report?.selection ?? [])}</b></p>`;
  }
}
