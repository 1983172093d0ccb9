// The controls that the figures share.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { percent } from "../../charts/space.js";

export interface SliderRange {
  min: number;
  max: number;
  step?: number;
}

export function slider(
  label: string,
  value: number,
  { min, max, step = 1 }: SliderRange,
  set: (value: number) => void,
  valueText = String(value),
): TemplateResult {
  const onInput = (event: Event): void => set((event.target as HTMLInputElement).valueAsNumber);
  return html`<label class="slider">
    <small>${label}: <b>${valueText}</b></small>
    <input type="range" aria-label=${label} aria-valuetext=${valueText} min=${min} max=${max} step=${step}
      .value=${live(String(value))} @input=${onInput}>
  </label>`;
}

/** A row of buttons, one for each key of `options`, of which at most one is pressed. */
export function choices<Name extends string>(
  label: string,
  options: Record<Name, unknown>,
  chosen: Name | undefined,
  choose: (name: Name) => void,
): TemplateResult {
  const button = (name: Name): TemplateResult =>
    html`<button class="chip" aria-pressed=${name === chosen} @click=${() => choose(name)}>${name}</button>`;
  const names = Object.keys(options) as Name[];
  return html`<div class="row" role="group" aria-label=${label}>${names.map(button)}</div>`;
}

/** Buttons that each hand over a copy of some counts. The one that equals the current counts is pressed. */
export function countPresets<Counts>(
  presets: Record<string, Counts>,
  current: Counts,
  set: (counts: Counts) => void,
): TemplateResult {
  const chosen = Object.keys(presets).find((name) => JSON.stringify(presets[name]) === JSON.stringify(current));
  return choices("Presets", presets, chosen, (name) => set(structuredClone(presets[name] as Counts)));
}

export interface DraggableBars {
  title: string;
  names: string[];
  /** Changed in place when a bar is dragged. */
  counts: number[];
  max: number;
  /** What to write above each bar, if not its count. */
  captions?: string[] | undefined;
  changed(): void;
}

/** How far up its track a pointer is, from 0 to 1. */
function heightInTrack(event: MouseEvent): number {
  const { bottom, height } = (event.currentTarget as Element).getBoundingClientRect();
  return Math.min(Math.max((bottom - event.clientY) / height, 0), 1);
}

/** A mouse takes hold of a bar anywhere, and a finger only by its grip. */
function takeHold(event: PointerEvent): void {
  const onGrip = (event.target as Element).matches(".grip");
  const track = event.currentTarget as Element;
  if (event.pointerType === "mouse" || onGrip) track.setPointerCapture(event.pointerId);
  // A browser gives whatever a finger lands on its capture, unasked.
  else track.releasePointerCapture(event.pointerId);
}

/** Each bar holds an unseen range input, which brings keys and a screen reader's voice. */
export function draggableBars({ title, names, counts, max, captions, changed }: DraggableBars): TemplateResult {
  const bar = (name: string, index: number): TemplateResult => {
    const count = counts[index] ?? 0;
    const set = (value: number): void => {
      // A distribution needs at least one outcome that can happen.
      const othersCanHappen = counts.some((other, i) => i !== index && other > 0);
      const least = othersCanHappen ? 0 : 1;
      counts[index] = Math.max(value, least);
      changed();
    };
    const onInput = (event: Event): void => set((event.target as HTMLInputElement).valueAsNumber);
    const follow = (event: MouseEvent): void => set(Math.round(max * heightInTrack(event)));
    const onMove = (event: PointerEvent): void => {
      if ((event.currentTarget as Element).hasPointerCapture(event.pointerId)) follow(event);
    };
    const onClick = (event: MouseEvent): void => {
      // A screen reader's click goes to the input, and has no place.
      if (!(event.target instanceof HTMLInputElement)) follow(event);
    };
    return html`<div>
      <div class="track" @pointerdown=${takeHold} @pointermove=${onMove} @click=${onClick}>
        <div class="fill series-${index}" .style=${`height: ${percent(count / max)}`}>
          <small>${captions?.[index] ?? count}</small>
          <div class="grip"></div>
        </div>
        <input type="range" aria-label="${title}: ${name}" min="0" max=${max}
          .value=${live(String(count))} @input=${onInput}>
      </div>
      <small aria-hidden="true">${name}</small>
    </div>`;
  };
  return html`<div role="group" aria-label=${title}><b>${title}</b><div class="bars">${names.map(bar)}</div></div>`;
}
