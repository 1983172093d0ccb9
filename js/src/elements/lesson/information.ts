import { html, svg, type TemplateResult } from "lit";
import type { Counts } from "../../types.gen.js";
import { percent } from "../marks.js";
import { Figure, work } from "./figure.js";
import { bits, choices, readout, slider, splitBar, whole } from "./parts.js";

const WEATHER = ["Dry", "Wet"];
const WAYS = ["bike", "bus"];
const PRESETS = {
  Related: [
    [50, 10],
    [10, 30],
  ],
  Unrelated: [
    [36, 24],
    [24, 16],
  ],
  "One decides the other": [
    [60, 0],
    [0, 40],
  ],
};

/** Probability as area: a column for each weather, split by the way of travelling. */
function mosaic(title: string, cells: number[][] = [], shares: number[] = []): TemplateResult {
  const columns = cells.map((column, i) => {
    const [x, width] = [i > 0 ? (shares[0] ?? 0) : 0, shares[i] ?? 0];
    let y = 0;
    const boxes = column.map((p, j) => {
      const height = 140 * (p / (width || 1));
      y += height;
      return svg`<rect class="area s${j}" x=${percent(x)} y=${y - height} width=${percent(Math.max(width - 0.01, 0))} height=${Math.max(height - 2, 0)}></rect>
        <text x=${percent(x + width / 2)} y=${y - height / 2 + 4} text-anchor="middle">${height > 15 && width > 0.22 ? `${WAYS[j]} ${whole(p)}` : ""}</text>`;
    });
    return svg`${boxes}<text x=${percent(x + width / 2)} y="155" text-anchor="middle">${width > 0.08 ? WEATHER[i] : ""}</text>`;
  });
  const said = cells
    .flatMap((column, i) => column.map((p, j) => `${WEATHER[i]} and ${WAYS[j]} ${whole(p)}`))
    .join(", ");
  return html`<div><b>${title}</b><svg width="100%" height="160" role="img" aria-label=${said}>${columns}</svg></div>`;
}

export class MutualInformation extends Figure<Counts> {
  #days = structuredClone(PRESETS.Related);

  protected compute(): Promise<Counts> {
    return work("count", this.#days);
  }

  protected view(): TemplateResult {
    const { result } = this;
    const names = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
    const chosen = names.find((name) => String(PRESETS[name]) === String(this.#days));
    const sliders = WAYS.flatMap((way, j) =>
      this.#days.map((row, i) =>
        slider(
          `${WEATHER[i]} days by ${way}`,
          row[j] ?? 0,
          [0, 60],
          this.act((days) => {
            row[j] = days;
          }),
        ),
      ),
    );
    const terms = result?.terms.flat().map(bits).join(" + ").replaceAll("+ -", "− ");
    return html`<div class="pair">${mosaic("What happens", result?.joint, result?.shares)}${mosaic("If they were unrelated", result?.independent, result?.shares)}</div>
      <div class="two">${sliders}</div>
      ${choices(
        "Presets",
        names,
        chosen,
        this.act((name) => {
          this.#days = structuredClone(PRESETS[name]);
        }),
      )}
      ${readout(["Sum over the cells", bits(result?.sum), "bits"], ["H(y) − H(y|f)", bits(result?.difference), "bits"], ["KL between the pictures", bits(result?.divergence), "bits"])}
      <small>${result ? `The cells: ${terms}. The entropies: ${bits(result.entropy)} − ${bits(result.conditional)}.` : ""}</small>
      ${splitBar(result?.sum, result?.entropy)}`;
  }
}
