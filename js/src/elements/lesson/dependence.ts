import { scaleLinear } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import { count, lacksEvidence, NO_VALUE, probability } from "../../format.js";
import type { Options, Report } from "../../index.js";
import type { View } from "../content.js";
import { featureOf, rankAll } from "./engine.js";
import { Figure } from "./figure.js";
import { slider } from "./inputs.js";
import { CAUSE_NAME, type DependentRows, days, NOISE_NAMES, visits } from "./made-up.js";
import { compactTable, readout } from "./readouts.js";

/** The plot's viewBox, and the room at its edges for the titles. */
const WIDTH = 300;
const HEIGHT = 190;
const MARGIN = 22;

const UNIT = "unit";
const [DRAWN_NOISE = ""] = NOISE_NAMES;

/** The same rows, ranked as if they were independent, and as they are. */
interface Reports {
  naive: Report;
  allowing: Report;
}

/** Stretches values so that the least lies at `from` and the greatest at `to`. */
function stretched(values: number[], from: number, to: number): number[] {
  return values.map(scaleLinear([Math.min(...values), Math.max(...values)], [from, to]));
}

/** Each row's place in the plot, as "x y". */
function places(across: number[], up: number[]): string[] {
  const heights = stretched(up, HEIGHT - MARGIN, MARGIN);
  return stretched(across, MARGIN, WIDTH - MARGIN).map((x, row) => `${x.toFixed(1)} ${heights[row]?.toFixed(1)}`);
}

function plot(description: string, across: string, up: string, marks: TemplateResult): TemplateResult {
  return html`<svg class="rows-plot" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${description}>
    ${marks}
    <text class="faint" x="6" y="15">↑ ${up}</text>
    <text class="faint" x=${WIDTH - 6} y=${HEIGHT - 7} text-anchor="end">${across} →</text>
  </svg>`;
}

function falseAlarms(report: Report | undefined): string {
  if (!report) return NO_VALUE;
  const alarms = report.features.filter((feature) => NOISE_NAMES.includes(feature.name) && !lacksEvidence(feature));
  return `${alarms.length} of ${NOISE_NAMES.length}`;
}

function qOf(report: Report | undefined, name: string): string {
  return probability(featureOf(report, name)?.q ?? null);
}

/** Noise beside one true effect, tested with and without an allowance for how the rows depend on each other. */
abstract class DependenceFigure extends Figure<Reports> {
  protected seed = 1;
  /** The option that tells the engine what the unit is, and the words for it. */
  protected abstract readonly allowance: { options: Options; title: string };

  protected abstract rows(): DependentRows;
  protected abstract picture(rows: DependentRows): TemplateResult;

  protected controls(): View {
    return nothing;
  }

  protected async compute(): Promise<Reports> {
    const { units, columns, target } = this.rows();
    const table = { ...columns, target };
    const options = { target: "target", metrics: ["importance"], select: "fdr", include: Object.keys(table) };
    const naive = await rankAll(table, options);
    const allowing = await rankAll({ ...table, [UNIT]: units }, { ...options, ...this.allowance.options });
    return { naive, allowing };
  }

  protected view(): TemplateResult {
    const { naive, allowing } = this.result ?? {};
    const { title } = this.allowance;
    const evidence = [CAUSE_NAME, ...NOISE_NAMES].map((name) => [name, qOf(naive, name), qOf(allowing, name)]);
    const alarms = readout(
      { label: "False alarms by row", value: falseAlarms(naive) },
      { label: `False alarms ${title}`, value: falseAlarms(allowing) },
    );
    const drawAgain = this.handler(() => {
      this.seed += 1;
    });
    return html`<div class="halves">
      <div class="stack tight">
        ${this.picture(this.rows())}
        ${this.controls()}
        <div class="row"><button class="chip" @click=${drawAgain}>Draw new data</button></div>
      </div>
      <div class="stack tight">
        ${alarms}
        ${compactTable("Each column's q", ["Real if below 0.05", "q by row", `q ${title}`], evidence)}
      </div>
    </div>`;
  }
}

/** These share the thousand visits evenly. */
const CUSTOMER_COUNTS = [10, 20, 50, 100, 250, 500, 1000];

/** A thousand visits by few customers. */
export class Groups extends DependenceFigure {
  protected readonly allowance = { options: { group: UNIT }, title: "by customer" };
  #step = 0;

  get #customers(): number {
    return CUSTOMER_COUNTS[this.#step] as number;
  }

  protected rows(): DependentRows {
    return visits(this.#customers, this.seed);
  }

  protected picture({ columns, target }: DependentRows): TemplateResult {
    const dots = places(columns[DRAWN_NOISE] ?? [], target).map((place) => `M${place}h0`);
    const description = `The visits, in a clump for each of ${count(this.#customers, "customer")}`;
    return plot(description, DRAWN_NOISE, "Spending", svg`<path class="specks series-0" d=${dots.join("")}></path>`);
  }

  protected override controls(): View {
    const setStep = this.handler((step: number) => {
      this.#step = step;
    });
    return slider(
      "Customers",
      this.#step,
      { min: 0, max: CUSTOMER_COUNTS.length - 1 },
      setStep,
      count(this.#customers),
    );
  }
}

/** A thousand days of series that wander. */
export class Drift extends DependenceFigure {
  protected readonly allowance = { options: { time: UNIT }, title: "by period" };

  protected rows(): DependentRows {
    return days(this.seed);
  }

  protected picture({ units, columns, target }: DependentRows): TemplateResult {
    const line = (values: number[]): string => `M${places(units.map(Number), values).join("L")}`;
    const lines = svg`<path class="series-line series-0" d=${line(target)}></path>
      <path class="series-line heavy series-1" d=${line(columns[DRAWN_NOISE] ?? [])}></path>`;
    const up = `Sales (thin) and ${DRAWN_NOISE} (thick)`;
    return plot(`Sales and ${DRAWN_NOISE} both wander slowly over the days`, "Day", up, lines);
  }
}
