import { html, nothing, svg, type TemplateResult } from "lit";
import { count, score } from "../../format.js";
import type { Curve, Explanation, Grid } from "../../index.js";
import { clip, percent, plainTable } from "../marks.js";
import { saveChart } from "./save.js";

const whole = (fraction: number): string => `${Math.round(100 * fraction)}%`;

export interface Figure {
  title: string;
  about?: string;
  chart: TemplateResult;
  heading: string[];
  rows: string[][];
}

/** A chart with its numbers as a table behind it, and a way to save it. */
export function figure({ title, about, chart, heading, rows }: Figure): TemplateResult {
  const keep = ({ target }: Event): void =>
    saveChart("chart.svg", (target as Element).closest("figure")?.querySelector("svg") as SVGSVGElement);
  return html`<figure class="stack tight">
    <figcaption><b>${title}</b>${about ? html`<br><small>${about}</small>` : nothing}</figcaption>
    ${chart}
    <div class="behind">
      <details><summary>Numbers</summary><div class="scroll" tabindex="0" role="group" aria-label=${title}>${plainTable(title, heading, rows)}</div></details>
      <button class="quiet" aria-label="Save SVG: ${title}" @click=${keep}>Save SVG</button>
    </div>
  </figure>`;
}

/** Keys in as many lines as they need. Returns the marks and their height. */
function legend(keys: [kind: string, label: string][], width: number): [TemplateResult[], number] {
  let [x, y] = [0, 0];
  const marks = keys.map(([kind, label]) => {
    const text = clip(label, Math.floor(width / 8));
    const length = 32 + 7.1 * text.length;
    if (x + length > width && x > 0) [x, y] = [0, y + 18];
    x += length;
    return svg`<rect class=${kind} x=${x - length} y=${y + 2} width="11" height="11" rx="2"></rect><text x=${x - length + 16} y=${y + 12}>${text}</text>`;
  });
  return [marks, y + 26];
}

export function uncertaintyFigure(e: Explanation, target: string, width: number): TemplateResult {
  const chance = Math.min(e.chance, e.information);
  const parts: [string, string, number][] = [
    ["bar", "Removed beyond chance", e.information - chance],
    ["warm", "Removed by chance", chance],
    ["grey", "Remaining, H(y|f):", e.remaining],
  ];
  const [keys, top] = legend(
    parts.map(([kind, label, nats]) => [kind, `${label} ${score(nats)}`]),
    width,
  );
  let x = 0;
  const bars = parts.map(([kind, , nats]) => {
    x += nats / e.entropy;
    return svg`<rect class=${kind} x=${percent(x - nats / e.entropy)} y=${top} width=${percent(nats / e.entropy)} height="20"></rect>`;
  });
  return figure({
    title: `The uncertainty of ${target}: H(y) = ${score(e.entropy)} nats`,
    about: `Knowing this column removes ${score(e.information)} of it. That is their mutual information.`,
    chart: html`<svg width="100%" height=${top + 20} aria-hidden="true">${keys}${bars}</svg>`,
    heading: ["Part", "Nats"],
    rows: parts.map(([, label, nats]) => [label, score(nats)]),
  });
}

export function partsFigure(
  e: Explanation,
  name: string,
  target: string,
  ordered: boolean,
  width: number,
): TemplateResult {
  const kind = (i: number): string => `${ordered ? "o" : "s"}${i}`;
  const [keys, top] = legend(
    e.targets.map((label, i) => [kind(i), label]),
    width,
  );
  const parts = [
    { label: "All rows", rows: e.parts.reduce((sum, { rows }) => sum + rows, 0), shares: e.overall, divergence: 0 },
    ...e.parts,
  ];
  const letters = Math.min(Math.floor(width / 22), Math.max(...parts.map(({ label }) => label.length)) + 1);
  const from = (7.2 * letters + 8) / width;
  const [span, most] = [0.78 - from, Math.max(...e.parts.map(({ divergence }) => divergence), e.entropy / 10)];
  const rows = parts.map(({ label, rows, shares, divergence }, row) => {
    let x = from;
    const cells = shares.map((part, i) => {
      x += span * part;
      return svg`<rect class=${kind(i)} x=${percent(x - span * part)} width=${percent(span * part)} height="17"></rect>`;
    });
    return svg`<g transform="translate(0 ${top + 21 * row + (row > 0 ? 8 : 0)})"><title>${label}: ${count(rows, "row")}</title>
      <text class=${row > 0 ? nothing : "faint"} x=${percent(from)} dx="-8" y="13" text-anchor="end">${clip(label, letters)}</text>${cells}
      ${row > 0 ? svg`<rect class="grey" x="80%" width=${percent((0.2 * divergence) / most)} height="17"></rect>` : nothing}
      <text class=${row > 0 ? nothing : "faint"} x="80%" dx="4" y="13">${row > 0 ? score(divergence) : "KL"}</text></g>`;
  });
  return figure({
    title: `${target} by ${name}`,
    about: "The more a row differs from the top one, the more that value tells. KL measures how much, in nats.",
    chart: html`<svg width="100%" height=${top + 21 * parts.length + 4} aria-hidden="true">${keys}${rows}</svg>`,
    heading: [name, "Rows", ...e.targets, "KL"],
    rows: parts.map((part) => [part.label, count(part.rows), ...part.shares.map(whole), score(part.divergence)]),
  });
}

function brief(value: number): string {
  return value.toLocaleString("en-US", {
    notation: Math.abs(value) >= 1e4 ? "compact" : "standard",
    maximumSignificantDigits: 3,
  });
}

export function gridFigure(grid: Grid, title: string, [across, up]: [string, string], width: number): TemplateResult {
  const counts = grid.measure === "rows";
  const write = (value: number | null): string =>
    value === null ? "" : counts ? count(value) : grid.measure.startsWith("share of") ? whole(value) : brief(value);
  const all = grid.values.flat().filter((value) => value !== null);
  const [low, high] = [counts ? 0 : Math.min(...all), Math.max(...all)];
  const letters = Math.min(Math.floor(width / 26), Math.max(...grid.up.map(({ length }) => length)) + 1);
  const [from, tall] = [(7.2 * letters + 6) / width, counts ? 14 : 38];
  const [wide, bottom] = [(1 - from) / grid.across.length, 20 + tall * grid.up.length];
  const every = counts ? Math.ceil(90 / (wide * width)) : 1;
  const cells = grid.values.map((values, row) => {
    const y = bottom - tall * (row + 1);
    return svg`${counts && row % 3 !== 0 ? nothing : svg`<text x=${percent(from)} dx="-6" y=${y + tall / 2 + 4} text-anchor="end">${clip(grid.up[row] ?? "", letters)}</text>`}
      ${values.map((value, i) => {
        if (value === null) return nothing;
        const depth = ((value - low) / (high - low || 1)) ** (counts ? 0.6 : 1);
        return svg`<rect class="bar" x=${percent(from + i * wide)} y=${y} width=${percent(wide - 1 / width)} height=${tall - 1} opacity=${0.06 + (counts ? 0.94 : 0.66) * depth}></rect>
          ${counts ? nothing : svg`<text x=${percent(from + (i + 0.5) * wide)} y=${y + tall / 2 + 4} text-anchor="middle">${write(value)}</text>`}`;
      })}`;
  });
  const ticks = grid.across.map((label, i) =>
    i % every !== Math.floor(every / 2) || i > grid.across.length - every / 2
      ? nothing
      : label
          .replace(" to ", " to\n")
          .split("\n")
          .map(
            (line, n) =>
              svg`<text x=${percent(from + (i + 0.5) * wide)} y=${bottom + 15 + 14 * n} text-anchor="middle">${clip(line, (every * wide * width) / 6.6)}</text>`,
          ),
  );
  return figure({
    title,
    about: counts ? "The stronger the colour, the more rows." : `Each cell shows the ${grid.measure}.`,
    chart: html`<svg width="100%" height=${bottom + (counts ? 38 : 50)} aria-hidden="true"><text class="faint" y="11">↑ ${clip(up, width / 8)}</text>${cells}${ticks}
      <text class="faint" x="100%" y=${bottom + (counts ? 34 : 46)} text-anchor="end">${clip(across, width / 8)} →</text></svg>`,
    heading: [`${up} / ${across}`, ...grid.across],
    rows: grid.values.map((values, row) => [grid.up[row] ?? "", ...values.map(write)]).reverse(),
  });
}

export function curveFigure({ measure, chance, points, enough }: Curve, width: number): TemplateResult {
  const write = measure === "error" ? brief : (value: number): string => `${(100 * value).toFixed(1)}%`;
  const all = [chance, ...points.flatMap((point) => [point.score, point.weighted])];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const [keys, top] = legend(
    [
      ["s0", "All count the same"],
      ["s1", "Weighted"],
    ],
    width,
  );
  const from = 66 / width;
  const x = (i: number): string => percent(from + ((0.97 - from) * i) / Math.max(points.length - 1, 1));
  const y = (value: number): number => top + 12 + 170 * (1 - (value - low) / (high - low || 1));
  const series = (["weighted", "score"] as const).map((way) =>
    points.map((point, i) => {
      const next = points[i + 1];
      const [kind, stroke] = way === "score" ? ["s0", "#0072b2"] : ["s1", "#e69f00"];
      return svg`${next ? svg`<line x1=${x(i)} x2=${x(i + 1)} y1=${y(point[way])} y2=${y(next[way])} stroke=${stroke} stroke-width="2" stroke-dasharray=${way === "score" ? nothing : "5 3"}></line>` : nothing}
        <circle class=${kind} cx=${x(i)} cy=${y(point[way])} r=${way === "score" && point.columns === enough ? 6.5 : 3.5}></circle>`;
    }),
  );
  const rules = [low, (low + high) / 2, high].map(
    (value) =>
      svg`<line class="rule" x1="54" x2="100%" y1=${y(value)} y2=${y(value)}></line><text class="faint" x="48" y=${y(value) + 4} text-anchor="end">${write(value)}</text>`,
  );
  const every = Math.ceil((36 * points.length) / width);
  const ticks = points.map(({ columns }, i) =>
    i % every ? nothing : svg`<text x=${x(i)} y=${top + 202} text-anchor="middle">${columns}</text>`,
  );
  return figure({
    title:
      enough > 0
        ? `The best ${count(enough, "column")} ${enough === 1 ? "is" : "are"} enough`
        : "No number of columns beats chance here",
    about: `The ${measure} of a nearest-neighbour model on rows that it and the ranking never saw. ${measure === "error" ? "Lower" : "Higher"} is better.`,
    chart: html`<svg width="100%" height=${top + 222} aria-hidden="true">${keys}${rules}
      <line class="ink" x1="54" x2="100%" y1=${y(chance)} y2=${y(chance)} stroke-dasharray="2 4"></line>
      <text class="faint" x="100%" y=${y(chance) - 5} text-anchor="end">chance</text>${series}${ticks}
      <text class="faint" x="100%" y=${top + 219} text-anchor="end">columns kept →</text></svg>`,
    heading: ["Columns kept", measure, "Weighted"],
    rows: points.map((point) => [count(point.columns), write(point.score), write(point.weighted)]),
  });
}
