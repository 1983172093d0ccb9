// The words around a chart's marks: the names of its rows, and its legend.

import { svg, type TemplateResult } from "lit";
import { relative, type Space } from "./space.js";

/** The pixels between a row's label and its marks. */
const LABEL_PADDING = 8;
/** Keeps a label's first letter inside the chart when a drawing program sets it a little wider than the browser. */
const LABEL_SLACK = 4;

/** A column of labels at the left of a chart, as wide as the widest needs, up to a share of the chart's width. */
export class RowLabels {
  /** Where the marks begin, in pixels. */
  readonly right: number;
  readonly #space: Space;
  readonly #room: number;

  constructor(space: Space, labels: string[], largestShare: number) {
    this.#space = space;
    this.#room = Math.min(space.font.widest(labels), largestShare * space.width);
    this.right = LABEL_SLACK + this.#room + LABEL_PADDING;
  }

  draw(label: string, baseline: number, className = ""): TemplateResult {
    const text = this.#space.font.clip(label, this.#room);
    return svg`<text part="label" class=${className} x=${relative(this.#space, this.right)} dx=${-LABEL_PADDING}
      y=${baseline} text-anchor="end">${text}</text>`;
  }
}

export interface LegendKey {
  /** The CSS class that colours the key's marks. */
  colour: string;
  label: string;
}

/** In pixels. */
const LEGEND = { swatch: 11, swatchTop: 2, textLeft: 16, baseline: 12, betweenKeys: 18, line: 18, below: 8 };

/** Lays keys out from the top left, in as many lines as they need. The height includes a margin below. */
export function legend(keys: LegendKey[], { width, font }: Space): { marks: TemplateResult[]; height: number } {
  const marks: TemplateResult[] = [];
  let x = 0;
  let y = 0;
  for (const { colour, label } of keys) {
    const text = font.clip(label, width - LEGEND.textLeft);
    const keyWidth = LEGEND.textLeft + font.width(text);
    if (x > 0 && x + keyWidth > width) {
      x = 0;
      y += LEGEND.line;
    }
    marks.push(svg`
      <rect class=${colour} x=${x} y=${y + LEGEND.swatchTop}
        width=${LEGEND.swatch} height=${LEGEND.swatch} rx="2"></rect>
      <text x=${x + LEGEND.textLeft} y=${y + LEGEND.baseline}>${text}</text>`);
    x += keyWidth + LEGEND.betweenKeys;
  }
  return { marks, height: y + LEGEND.line + LEGEND.below };
}
