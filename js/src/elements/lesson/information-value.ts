import { html, type TemplateResult } from "lit";
import { score } from "../../format.js";
import { type EvidenceRow, open } from "../../index.js";
import { scoreOf } from "./engine.js";
import { Figure } from "./figure.js";
import { draggableBars } from "./inputs.js";
import { listOf } from "./random.js";
import { compactTable, readout } from "./readouts.js";

const INCOMES = ["Low", "Middle", "High"];
const MOST_LOANS = 16;
const METRIC = "information-value";

interface Result {
  evidence: EvidenceRow[];
  total: number | undefined;
}

/** A row for each loan that the counts by income stand for. */
function loans(counts: number[], defaulted: string): { income: string; defaulted: string }[] {
  return INCOMES.flatMap((income, i) => listOf(counts[i] ?? 0, () => ({ income, defaulted })));
}

/** The weights of evidence and the information value of a column with three values. */
export class InformationValue extends Figure<Result> {
  readonly #defaulted = [10, 6, 4];
  readonly #repaid = [4, 6, 10];

  protected async compute(): Promise<Result> {
    const rows = [...loans(this.#defaulted, "yes"), ...loans(this.#repaid, "no")];
    const table = await open(rows, { target: "defaulted", metrics: [METRIC], group: false, time: false, workers: 1 });
    try {
      const report = await table.rank();
      const { evidenceTable = [] } = await table.explain(["income"]);
      return { evidence: evidenceTable, total: scoreOf(report, "income", METRIC) };
    } finally {
      table.close();
    }
  }

  #bars(title: string, counts: number[]): TemplateResult {
    return draggableBars({ title, names: INCOMES, counts, max: MOST_LOANS, changed: () => this.recompute() });
  }

  protected view(): TemplateResult {
    const evidence = INCOMES.map((income) => this.result?.evidence.find(({ label }) => label === income));
    const rows = [
      ["Weight ln(a/b)", ...evidence.map((row) => score(row?.weight))],
      ["(a − b) × weight", ...evidence.map((row) => score(row?.informationValue))],
    ];
    return html`
      <div class="halves">${this.#bars("Defaulted", this.#defaulted)}${this.#bars("Repaid", this.#repaid)}</div>
      ${compactTable("Each income's term", ["Income", ...INCOMES], rows)}
      ${readout({ label: "Information value", value: score(this.result?.total), unit: "nats" })}`;
  }
}
