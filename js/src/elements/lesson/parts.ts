// The controls and read-outs that the figures share.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { score } from "../../format.js";
import { percent } from "../marks.js";

/** Nats as bits, which are easier to picture: one bit is one fair yes-or-no question. */
export function bits(nats: number | undefined): string {
  return nats === Number.POSITIVE_INFINITY ? "∞" : score(nats === undefined ? undefined : nats / Math.LN2);
}

export function whole(fraction: number | undefined): string {
  return fraction === undefined ? "–" : `${Number((100 * fraction).toFixed(1))}%`;
}

export function readout(...items: [label: string, value: string, unit?: string][]): TemplateResult {
  return html`<div class="readout" part="readout">${items.map(
    ([label, value, unit]) =>
      html`<label><small>${label}</small><span><output aria-label=${label}>${value}</output> <small>${unit}</small></span></label>`,
  )}</div>`;
}

export function slider(
  label: string,
  value: number,
  [min, max, step = 1]: [number, number, number?],
  set: (value: number) => void,
  shown = String(value),
): TemplateResult {
  return html`<label class="slider"><small>${label}: <b>${shown}</b></small>
    <input type="range" aria-label=${label} aria-valuetext=${shown} min=${min} max=${max} step=${step} .value=${live(String(value))}
      @input=${({ target }: Event) => set((target as HTMLInputElement).valueAsNumber)}></label>`;
}

export function choices<Name extends string>(
  label: string,
  names: readonly Name[],
  chosen: string | undefined,
  choose: (name: Name) => void,
): TemplateResult {
  return html`<div class="row" role="group" aria-label=${label}>${names.map(
    (name) => html`<button class="chip" aria-pressed=${name === chosen} @click=${() => choose(name)}>${name}</button>`,
  )}</div>`;
}

export interface Bars {
  title: string;
  names: string[];
  counts: number[];
  most: number;
  /** What to write above each bar, if not its count. */
  captions?: string[] | undefined;
  changed(): void;
}

/** Bars that can be dragged. Each is a range input, which brings touch, keys and a screen reader's voice. */
export function bars({ title, names, counts, most, captions, changed }: Bars): TemplateResult {
  const set = (i: number, input: HTMLInputElement): void => {
    const others = counts.some((count, j) => j !== i && count > 0);
    counts[i] = Math.max(input.valueAsNumber, others ? 0 : 1); // something must be able to happen
    changed();
  };
  return html`<div role="group" aria-label=${title}><b>${title}</b><div class="bars">${names.map(
    (name, i) => html`<div><div class="track">
        <div class="fill c${i}" .style=${`height: ${percent((counts[i] ?? 0) / most)}`}><small>${captions?.[i] ?? counts[i]}</small></div>
        <input type="range" aria-label="${title}: ${name}" min="0" max=${most} .value=${live(String(counts[i]))}
          @input=${({ target }: Event) => set(i, target as HTMLInputElement)}>
      </div><small aria-hidden="true">${name}</small></div>`,
  )}</div></div>`;
}

/** A list of named bars, each as long as a fraction. */
export function meters(
  title: string,
  rows: [name: string, fraction: number, text: string, kind?: string][],
): TemplateResult {
  return html`<table class="meters"><caption>${title}</caption>${rows.map(
    ([name, fraction, text, kind]) => html`<tr><th scope="row">${name}</th>
      <td><div class="meter ${kind ?? ""}" .style=${`width: ${percent(Math.min(Math.max(fraction, 0), 1))}`}></div></td><td class="number">${text}</td></tr>`,
  )}</table>`;
}

/** H(y) as one bar, split into what a feature removes and what it leaves. */
export function splitBar(removed = 0, entropy = 1): TemplateResult {
  return html`<div aria-hidden="true"><div class="split"><div class="meter" .style=${`width: ${percent(removed / (entropy || 1))}`}></div></div>
    <div class="row apart"><small>removed</small><small>remaining</small></div></div>`;
}
