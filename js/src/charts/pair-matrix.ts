import { scaleBand, scaleLinear } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import { RowLabels } from "./labels.js";
import { relative, type Space } from "./space.js";

/** In pixels. */
const CELL = { height: 30, largestWidth: 56, between: 2, baseline: 19, textInset: 4 };
const LABEL_SHARE = 0.36;
/** The faintest cell can still be seen, and a number can be read on the strongest. */
const OPACITY_RANGE = [0.1, 0.75];
const EMPTY_OPACITY = 0.3;

/** A fraction that belongs to two columns. `a` comes before `b` in the list of names. */
export interface Pair {
  a: string;
  b: string;
  value: number;
}

export interface PairMatrix {
  names: string[];
  pairs: Pair[];
  /** The CSS class that colours the cells. */
  colour: string;
  /** The value that gets the strongest colour. */
  fullValue: number;
}

/** The lower triangle of a matrix, with a percentage for each pair. Its columns are named along the diagonal. */
export function pairMatrix({ names, pairs, colour, fullValue }: PairMatrix, space: Space): TemplateResult {
  const labels = new RowLabels(space, names, LABEL_SHARE);
  const right = Math.min(space.width, labels.right + CELL.largestWidth * names.length);
  const height = CELL.height * names.length;
  const x = scaleBand(names, [labels.right, right]);
  const y = scaleBand(names, [0, height]);
  const opacity = scaleLinear([0, fullValue], OPACITY_RANGE).clamp(true);
  const cellWidth = x.step() - CELL.between;
  const baseline = (name: string): number => (y(name) ?? 0) + CELL.baseline;

  const columnLabel = (name: string): TemplateResult => {
    const left = (x(name) ?? 0) + CELL.textInset;
    const text = space.font.clip(`↓ ${name}`, space.width - left);
    return svg`<text class="faint" x=${relative(space, left)} y=${baseline(name)}>${text}</text>`;
  };
  const cell = ({ a, b, value }: Pair): TemplateResult => {
    const left = x(a) ?? 0;
    const percentage = Math.round(100 * value);
    const number = svg`<text x=${relative(space, left + cellWidth / 2)} y=${baseline(b)}
      text-anchor="middle">${percentage}</text>`;
    return svg`
      <rect class=${value > 0 ? colour : "grey"} opacity=${value > 0 ? opacity(value) : EMPTY_OPACITY} rx="3"
        x=${relative(space, left)} y=${y(b)} width=${relative(space, cellWidth)} height=${CELL.height - CELL.between}>
        <title>${a} and ${b}</title>
      </rect>
      ${percentage > 0 ? number : nothing}`;
  };

  return html`<svg width="100%" height=${height} aria-hidden="true">
    ${names.map((name) => labels.draw(name, baseline(name)))}
    ${names.slice(0, -1).map(columnLabel)}
    ${pairs.map(cell)}
  </svg>`;
}
