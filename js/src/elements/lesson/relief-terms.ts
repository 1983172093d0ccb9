// The terms of a Relief score, written out so that a reader can check them with a calculator.

import { html, type TemplateResult } from "lit";
import type { Step } from "../../types.gen.js";

export const AXES = ["x", "y"];

/** A difference has a digit more than the term that is worked out from it. */
const DIFFERENCE_DIGITS = 4;
const TERM_DIGITS = 3;

function significant(value: number, digits: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: digits, useGrouping: false });
}

function quotientCell(step: Step, axis: number): TemplateResult {
  const smoothing = step.smoothing[axis] ?? 0;
  const smoothed = (difference = 0): string =>
    (smoothing > 0 ? [difference, smoothing] : [difference])
      .map((value) => significant(value, DIFFERENCE_DIGITS))
      .join(" + ");
  const dividesByZero = step.hitDifferences[axis] === 0 && smoothing === 0;
  const term = significant(step.terms[axis] ?? 0, TERM_DIGITS);
  return html`<td>
    <span class="fraction">
      <span class="miss">${smoothed(step.missDifferences[axis])}</span>
      <span class="visually-hidden"> over </span>
      <span class="hit">${smoothed(step.hitDifferences[axis])}</span>
    </span>
    <span class="term">${dividesByZero ? "is left out" : html`= <b>${term}</b>`}</span>
  </td>`;
}

function differenceCell(step: Step, axis: number): TemplateResult {
  return html`<td>
    <span class="term">
      <span class="miss">${step.missDifferences[axis]?.toFixed(DIFFERENCE_DIGITS)}</span> −
      <span class="hit">${step.hitDifferences[axis]?.toFixed(DIFFERENCE_DIGITS)}</span>
    </span>
    <span class="term">= <b>${step.terms[axis]?.toFixed(TERM_DIGITS)}</b></span>
  </td>`;
}

export function termTable(steps: Step[]): TemplateResult {
  const row = (step: Step, k: number): TemplateResult => {
    const cell = step.subtracts ? differenceCell : quotientCell;
    return html`<tr><th scope="row">${k + 1}</th>${AXES.map((_, axis) => cell(step, axis))}</tr>`;
  };
  return html`<table class="steps" aria-label="This point's terms">
    <thead><tr><th>k</th><th>In x</th><th>In y</th></tr></thead>
    <tbody>${steps.map(row)}</tbody>
  </table>`;
}

export function sumOfTerms(steps: Step[], axis: number): string {
  return steps.reduce((total, { terms }) => total + (terms[axis] ?? 0), 0).toFixed(2);
}
