import { scaleLinear } from "d3-scale";
import { html, svg, type TemplateResult } from "lit";
import { score } from "../format.js";
import { percent, type Space } from "./space.js";

const BINS = 24;
/** The share of a bin's width that its bar fills. */
const BAR_SHARE = 0.92;
/** In pixels, from the top. */
const Y = { markerLabel: 11, markerTop: 16, axis: 92, axisLabels: 107, bottom: 112 };
/** In pixels. A shuffle adds at most one step to its bar, so that the reader sees the bars grow. */
const TALLEST_BAR = 70;
const TALLEST_STEP = 9;
const LABEL_OVERHANG = 8;
/** The axis reaches this far beyond the largest score, and well beyond the mean so that it moves little. */
const HEADROOM = 1.15;
const LEAST_MEANS = 1.5;
/** Keeps the scale from collapsing before there are any scores. */
const LEAST_EXTENT = 1e-9;

export interface Permutations {
  /** The score under each shuffle. */
  shuffled: number[];
  /** The exact mean over all possible shuffles. */
  mean: number;
  /** The score without shuffling. */
  observed: number;
}

/** A histogram of a score's permutation distribution, with a line at the observed score. */
export function permutationHistogram({ shuffled, mean, observed }: Permutations, space: Space): TemplateResult {
  const extent = HEADROOM * Math.max(observed, LEAST_MEANS * mean, ...shuffled, LEAST_EXTENT);
  const x = scaleLinear([0, extent], [0, 1]);
  const binOf = (value: number): number => Math.floor(BINS * x(value));
  const counts = Array.from({ length: BINS }, (_, bin) => shuffled.filter((value) => binOf(value) === bin).length);
  const barHeight = scaleLinear([0, Math.max(...counts, TALLEST_BAR / TALLEST_STEP)], [0, TALLEST_BAR]);
  const bars = counts.map(
    (shuffles, bin) => svg`<rect class="grey" x=${percent(bin / BINS)} y=${Y.axis - barHeight(shuffles)}
      width=${percent(BAR_SHARE / BINS)} height=${barHeight(shuffles)}></rect>`,
  );

  const markerX = percent(x(observed));
  const markerLabel = `unshuffled: ${score(observed)}`;
  const fitsOnTheLeft = space.font.width(markerLabel) <= x(observed) * space.width + LABEL_OVERHANG;
  const description =
    `${shuffled.length} shuffles score around ${score(mean)}; ` + `unshuffled, the label scores ${score(observed)}`;
  return html`<svg width="100%" height=${Y.bottom} role="img" aria-label=${description}>
    ${bars}
    <line class="rule" x2="100%" y1=${Y.axis} y2=${Y.axis}></line>
    <text y=${Y.axisLabels}>0</text>
    <line class="ink" x1=${markerX} x2=${markerX} y1=${Y.markerTop} y2=${Y.axis} stroke-width="2"></line>
    <text x=${markerX} dx=${LABEL_OVERHANG} y=${Y.markerLabel}
      text-anchor=${fitsOnTheLeft ? "end" : "start"}>${markerLabel}</text>
    <text x=${percent(x(mean))} y=${Y.axisLabels} text-anchor="middle">mean ${score(mean)}</text>
  </svg>`;
}
