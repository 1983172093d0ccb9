import { html, nothing, svg, type TemplateResult } from "lit";
import { score } from "../../format.js";
import type { Vote } from "../../types.gen.js";
import { Figure, rankAll, work } from "./figure.js";
import { readout, slider, whole } from "./parts.js";
import { stripes } from "./patterns.js";
import { across, link, Scatter, up } from "./scatter.js";

const K = 5;

export class Weighting extends Figure<Vote> {
  readonly #scatter = new Scatter((edited) => (edited ? this.changed() : this.shell.requestUpdate()));
  #weight = 1;
  /** Set when y's weight is to come from its score. */
  #byScore = false;

  override start(): this {
    this.#scatter.set(stripes(48), 26);
    return super.start();
  }

  protected async compute(): Promise<Vote> {
    const [x, y, kind] = this.#scatter.columns;
    if (this.#byScore) {
      this.#byScore = false;
      const { features } = await rankAll({ x, y, kind }, { target: "kind", metrics: ["mi"] });
      const [ofX = 0, ofY = 0] = ["x", "y"].map(
        (name) => features.find((feature) => feature.name === name)?.weight ?? 0,
      );
      this.#weight = ofY < ofX ? ofY / ofX : 1;
    }
    return work("weigh", [x, y, kind, [1, this.#weight]], { k: K });
  }

  protected view(): TemplateResult {
    const { dots, picked } = this.#scatter;
    const { nearest = [], right = [], accuracy } = this.result ?? {};
    const near = nearest[picked] ?? [];
    const crosses = dots.map(([x, y], i) =>
      right[i] === false
        ? svg`<path class="wrong" d="M${across(x) - 8} ${up(y) - 8}l16 16m0 -16l-16 16"></path>`
        : nothing,
    );
    const alike = near.filter((other) => dots[other]?.[2] === dots[picked]?.[2]).length;
    return html`<div class="pair">
      ${this.#scatter.view({ under: svg`${near.map((other) => link(dots[picked], dots[other], "ink"))}${crosses}` })}
      <div class="stack">
        ${readout(["Accuracy", whole(accuracy)], ["Neighbours of its own class", `${alike} of ${K}`])}
        ${slider(
          "Weight of y",
          this.#weight,
          [0, 1, 0.05],
          this.act((weight) => {
            this.#weight = weight;
          }),
          score(this.#weight).slice(0, 4),
        )}
        <p><button @click=${this.act(() => {
          this.#byScore = true;
        })}>Take it from the scores</button></p>
        <small>Lines join the picked point to its ${K} nearest. A cross marks each point whose neighbours vote for the wrong class.</small>
      </div></div>`;
  }
}
