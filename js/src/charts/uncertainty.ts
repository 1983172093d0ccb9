import { scaleLinear } from "d3-scale";
import { html, type TemplateResult } from "lit";
import { score } from "../format.js";
import type { Explanation } from "../types.gen.js";
import { figure } from "./figure.js";
import { legend } from "./labels.js";
import type { Space } from "./space.js";
import { stackedBar } from "./stacked-bar.js";

const BAR_HEIGHT = 20;

/** The target's entropy as one bar, split into what a column removes and what it leaves. */
export function uncertaintyFigure(explanation: Explanation, target: string, space: Space): TemplateResult {
  const { entropy, information, remaining } = explanation;
  const chance = Math.min(explanation.chance, information);
  const segments = [
    { colour: "bar", label: "Removed beyond chance", value: information - chance },
    { colour: "warm", label: "Removed by chance", value: chance },
    { colour: "grey", label: "Remaining, H(y|f):", value: remaining },
  ];
  const keys = legend(
    segments.map(({ colour, label, value }) => ({ colour, label: `${label} ${score(value)}` })),
    space,
  );
  const bar = stackedBar(segments, scaleLinear([0, entropy], [0, 1]), keys.height, BAR_HEIGHT);
  return figure({
    title: `The uncertainty of ${target}: H(y) = ${score(entropy)} nats`,
    about: `Knowing this column removes ${score(information)} of it. That is their mutual information.`,
    chart: html`<svg width="100%" height=${keys.height + BAR_HEIGHT} aria-hidden="true">${keys.marks}${bar}</svg>`,
    heading: ["Part", "Nats"],
    rows: segments.map(({ label, value }) => [label, score(value)]),
  });
}
