import { html, nothing, svg, type TemplateResult } from "lit";
import { share } from "../../format.js";
import type { Relation, Report } from "../../index.js";
import { clip, percent } from "../marks.js";
import type { Bench } from "./bench.js";
import { figure } from "./charts.js";

/** A triangle with a cell for each pair. The diagonal's numbers are those of the rows. */
function triangle(
  names: string[],
  relations: Relation[],
  kind: string,
  value: (relation: Relation) => number,
  most: number,
  width: number,
): TemplateResult {
  const letters = Math.min(Math.floor(width / 20), Math.max(...names.map(({ length }) => length)) + 1);
  const from = (7.2 * letters + 8) / width;
  const wide = Math.min((1 - from) / names.length, 56 / width);
  const place = (i: number): string => percent(from + (i + 0.5) * wide);
  const labels = names.map(
    (name, i) => svg`<text x=${percent(from)} dx="-8" y=${30 * i + 19} text-anchor="end">${clip(name, letters)}</text>
      ${i === names.length - 1 ? nothing : svg`<text class="faint" x=${place(i)} dx=${(-wide * width) / 2 + 4} y=${30 * i + 19}>↓ ${clip(name, ((1 - from - i * wide) * width - 18) / 7.2)}</text>`}`,
  );
  const cells = relations.map((relation) => {
    const [i, y, amount] = [names.indexOf(relation.a), 30 * names.indexOf(relation.b), value(relation)];
    return svg`<rect class=${amount > 0 ? kind : "grey"} x=${percent(from + i * wide)} y=${y} width=${percent(wide - 2 / width)} height="28" rx="3"
        opacity=${amount > 0 ? 0.1 + 0.65 * Math.min(amount / most, 1) : 0.3}><title>${relation.a} and ${relation.b}</title></rect>
      ${amount >= 0.005 ? svg`<text x=${place(i)} dx="-1" y=${y + 19} text-anchor="middle">${Math.round(100 * amount)}</text>` : nothing}`;
  });
  return html`<svg width="100%" height=${30 * names.length} aria-hidden="true">${labels}${cells}</svg>`;
}

export function overlapView(bench: Bench, { target }: Report, width: number): TemplateResult {
  const names = bench.top.map(({ name }) => name);
  const { relations } = bench.results;
  const half = width > 820 ? (width - 32) / 2 : width;
  const map = (
    title: string,
    about: string,
    kind: string,
    value: (relation: Relation) => number,
    least: number,
  ): TemplateResult => {
    const pairs = (relations ?? []).toSorted((a, b) => value(b) - value(a));
    const chart = triangle(names, pairs, kind, value, Math.max(least, ...pairs.map(value)), half);
    return figure({
      title,
      about: pairs.some((pair) => value(pair) > 0) ? about : `${about} No pair here goes beyond chance.`,
      chart,
      heading: ["Pair", "Share"],
      rows: pairs.map((pair) => [`${pair.a} and ${pair.b}`, share(value(pair), 1)]),
    });
  };
  return html`<div class="stack">
    <div class="summary"><h2 tabindex="-1">How the best columns relate to each other</h2>
      <p>${names.length > 1 ? "Of columns that overlap, one may be enough. Columns that work together should be kept together." : "There is only one column, so there is nothing to compare."}</p></div>
    ${
      relations
        ? html`<div class="halves">
            ${map("Overlap", "The percentage of one column's information that the other repeats.", "warm", ({ overlap }) => overlap, 1)}
            ${map("Working together", `The extra percentage of the uncertainty of ${target.name} that a pair removes together.`, "bar", ({ interaction }) => interaction / target.entropy, 0.1)}
          </div>`
        : nothing
    }
  </div>`;
}
