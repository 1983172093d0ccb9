import { html, svg, type TemplateResult } from "lit";
import { shortPercent } from "../../charts/numbers.js";
import { crossOver, link } from "../../charts/scatter.js";
import type { Vote } from "../../types.gen.js";
import { featureOf, type PointColumns, rankAll, voteOfNeighbours } from "./engine.js";
import { Figure } from "./figure.js";
import { slider } from "./inputs.js";
import { stripes } from "./patterns.js";
import { readout } from "./readouts.js";

const K = 5;
const POINTS = 48;
/** A point near the middle, whose neighbours lie in the stripes on both sides. */
const FIRST_PICKED = 26;
const WEIGHT_RANGE = { min: 0, max: 1, step: 0.05 };

/** The weight that a ranking gives y, relative to that of x, and at most 1. */
async function weightFromScores(columns: PointColumns): Promise<number> {
  const report = await rankAll(columns, { target: "label", metrics: ["mi"] });
  const ofX = featureOf(report, "x")?.weight ?? 0;
  const ofY = featureOf(report, "y")?.weight ?? 0;
  return ofY < ofX ? ofY / ofX : 1;
}

/** How the weight of a useless column changes who a point's neighbours are. */
export class Weighting extends Figure<Vote> {
  readonly #editor = this.pointEditor(stripes(POINTS), FIRST_PICKED);
  #weightOfY = 1;
  #wantsWeightFromScores = false;

  protected async compute(): Promise<Vote> {
    const { columns } = this.#editor;
    if (this.#wantsWeightFromScores) {
      this.#wantsWeightFromScores = false;
      this.#weightOfY = await weightFromScores(columns);
    }
    return voteOfNeighbours(columns, this.#weightOfY, K);
  }

  #controls(): TemplateResult {
    const setWeight = this.handler((weight: number) => {
      this.#weightOfY = weight;
    });
    const takeFromScores = this.handler(() => {
      this.#wantsWeightFromScores = true;
    });
    return html`
      ${slider("Weight of y", this.#weightOfY, WEIGHT_RANGE, setWeight, this.#weightOfY.toFixed(2))}
      <p><button @click=${takeFromScores}>Take it from the scores</button></p>`;
  }

  protected view(): TemplateResult {
    const { dots, pickedIndex, pickedDot } = this.#editor;
    const { nearest = [], right = [], accuracy } = this.result ?? {};
    const neighbours = (nearest[pickedIndex] ?? []).map((index) => dots[index]);
    const links = neighbours.map((neighbour) => link(pickedDot, neighbour, "ink"));
    const crosses = dots.filter((_, index) => right[index] === false).map(crossOver);
    const ownClass = neighbours.filter((neighbour) => neighbour?.label === pickedDot?.label).length;
    const readings = readout(
      { label: "Voted right", value: `${right.filter(Boolean).length} of ${dots.length}` },
      { label: "Accuracy", value: shortPercent(accuracy) },
      { label: "Neighbours of its own class", value: `${ownClass} of ${K}` },
    );
    return html`<div class="halves">
      ${this.#editor.view({ underlay: svg`${links}${crosses}` })}
      <div class="stack">
        ${readings}
        ${this.#controls()}
        <small>
          Lines join the picked point to its ${K} nearest.
          A cross marks each point whose neighbours vote for the wrong class.
        </small>
      </div>
    </div>`;
  }
}
