import { html, nothing, type TemplateResult } from "lit";
import { captionData, saveChart } from "./save.js";
import { plainTable } from "./table.js";

export interface FigureParts {
  title: string;
  about?: string;
  /** What a saved copy must say as well, since it leaves the page that says it. */
  flags?: string[];
  chart: TemplateResult;
  /** The chart's numbers as a table, which is what a screen reader gets. */
  heading: string[];
  rows: string[][];
}

function saveOwnChart(event: Event): void {
  const button = event.target as Element;
  saveChart("chart.svg", button.closest("figure")?.querySelector("svg") as SVGSVGElement);
}

export function caption({ title, about }: Pick<FigureParts, "title" | "about">): TemplateResult {
  return html`<figcaption><b>${title}</b>${about ? html`<br><small>${about}</small>` : nothing}</figcaption>`;
}

/** A chart with its caption, its numbers folded beneath it, and a way to save it. */
export function figure({ title, about = "", flags = [], chart, heading, rows }: FigureParts): TemplateResult {
  return html`<figure class="stack tight" data-caption=${captionData([title, about, ...flags])}>
    ${caption({ title, about })}
    ${chart}
    <div class="figure-tools">
      <details>
        <summary>Numbers</summary>
        <div class="scroll" tabindex="0" role="group" aria-label=${title}>${plainTable(title, heading, rows)}</div>
      </details>
      <button class="quiet" aria-label="Save SVG: ${title}" @click=${saveOwnChart}>Save SVG</button>
    </div>
  </figure>`;
}
