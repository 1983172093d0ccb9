// The Relations step: how much each pair of the best columns overlaps, and how much it tells only together.

import { html, nothing, type TemplateResult } from "lit";
import { figure } from "../../charts/figure.js";
import { pairMatrix } from "../../charts/pair-matrix.js";
import type { Space } from "../../charts/space.js";
import { share } from "../../format.js";
import type { Relation, Report, Target } from "../../index.js";
import { awaited } from "./header.js";
import { halfOf } from "./layout.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { relatedColumns } from "./state/results.js";

interface Measure {
  title: string;
  about: string;
  /** The CSS class that colours its cells. */
  colour: string;
  /** The strongest colour stands for at least this value, so that small values do not look large. */
  leastFullValue: number;
  of(relation: Relation): number;
}

const OVERLAP: Measure = {
  title: "Overlap",
  about: "The percentage of one column's information that the other repeats.",
  colour: "warm",
  leastFullValue: 1,
  of: ({ overlap }) => overlap,
};

function interactionOn(target: Target): Measure {
  return {
    title: "Working together",
    about: `The extra percentage of the uncertainty of ${target.name} that a pair removes together.`,
    colour: "bar",
    leastFullValue: 0.1,
    of: ({ interaction }) => interaction / target.entropy,
  };
}

function measureFigure(measure: Measure, names: string[], relations: Relation[], space: Space): TemplateResult {
  const pairs = relations
    .map((relation) => ({ a: relation.a, b: relation.b, value: measure.of(relation) }))
    .sort((first, second) => second.value - first.value);
  const largest = pairs[0]?.value ?? 0;
  const fullValue = Math.max(measure.leastFullValue, largest);
  return figure({
    title: measure.title,
    about: largest > 0 ? measure.about : `${measure.about} No pair here goes beyond chance.`,
    chart: pairMatrix({ names, pairs, colour: measure.colour, fullValue }, space),
    heading: ["Pair", "Share"],
    rows: pairs.map(({ a, b, value }) => [`${a} and ${b}`, share(value, 1)]),
  });
}

export function relationsView(state: ExplorerState, report: Report, space: Space): TemplateResult {
  const names = relatedColumns(report);
  const advice =
    names.length > 1
      ? "Of columns that overlap, one may be enough. Columns that work together should be kept together."
      : "There is only one column, so there is nothing to compare.";
  const figures = (relations: Relation[]): TemplateResult => html`<div class="halves">
    ${measureFigure(OVERLAP, names, relations, halfOf(space))}
    ${measureFigure(interactionOn(report.target), names, relations, halfOf(space))}
  </div>`;
  const lacking = names.length > 1 ? awaited(state, "Comparing the columns") : nothing;
  return html`<div class="stack">
    <div class="summary">
      <h2 tabindex="-1">How the best columns relate to each other</h2>
      <p>${advice}</p>
    </div>
    ${state.results.relations ? figures(state.results.relations) : lacking}
  </div>`;
}
