// The ways in which the figures show their numbers.

import { scaleLinear } from "d3-scale";
import { html, type TemplateResult } from "lit";
import { percent } from "../../charts/space.js";
import { plainTable } from "../../charts/table.js";
import { NO_VALUE, score } from "../../format.js";

/** Nats as bits, which are easier to picture: one bit is one fair yes-or-no question. */
export function bits(nats: number | undefined): string {
  if (nats === undefined) return NO_VALUE;
  if (nats === Number.POSITIVE_INFINITY) return "∞";
  return score(nats / Math.LN2);
}

export interface Reading {
  label: string;
  value: string;
  unit?: string;
}

export function inBits(label: string, nats: number | undefined): Reading {
  return { label, value: bits(nats), unit: "bits" };
}

/** A figure's main numbers, in large type. */
export function readout(...readings: Reading[]): TemplateResult {
  const item = ({ label, value, unit }: Reading): TemplateResult => html`<label>
    <small>${label}</small>
    <span><output aria-label=${label}>${value}</output> <small>${unit}</small></span>
  </label>`;
  return html`<div class="readout" part="readout">${readings.map(item)}</div>`;
}

export interface ScoreBar {
  name: string;
  value: number | undefined;
  /** Drawn in grey. */
  dimmed: boolean;
}

/** A list of named scores, each with a bar that is full at `fullValue`. */
export function scoreBars(title: string, bars: ScoreBar[], fullValue: number): TemplateResult {
  const length = scaleLinear([0, fullValue], [0, 1]).clamp(true);
  const row = ({ name, value, dimmed }: ScoreBar): TemplateResult => html`<tr>
    <th scope="row">${name}</th>
    <td><div class="meter ${dimmed ? "dimmed" : ""}" .style=${`width: ${percent(length(value ?? 0))}`}></div></td>
    <td class="number">${score(value)}</td>
  </tr>`;
  return html`<table class="meters"><caption>${title}</caption>${bars.map(row)}</table>`;
}

/** H(y) as one bar, split into what a feature removes and what it leaves. */
export function entropyBar(removed = 0, entropy = 0): TemplateResult {
  const removedShare = entropy > 0 ? removed / entropy : 0;
  return html`<div aria-hidden="true">
    <div class="split"><div class="meter" .style=${`width: ${percent(removedShare)}`}></div></div>
    <div class="row apart"><small>removed</small><small>remaining</small></div>
  </div>`;
}

export function compactTable(name: string, heading: string[], rows: string[][]): TemplateResult {
  return html`<div class="terms">${plainTable(name, heading, rows)}</div>`;
}
