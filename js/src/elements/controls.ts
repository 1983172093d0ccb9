// Labelled form controls. `live` makes Lit compare with what a control holds, which the user may have changed.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { View } from "./content.js";

export type MenuItem<T> = [value: T, text: string];

export function menu<T>(label: string, items: MenuItem<T>[], chosen: T, choose: (value: T) => void): TemplateResult {
  const onChange = (event: Event): void => {
    const { selectedIndex } = event.target as HTMLSelectElement;
    const [value] = items[selectedIndex] as MenuItem<T>;
    choose(value);
  };
  const options = items.map(([value, text]) => html`<option .selected=${live(value === chosen)}>${text}</option>`);
  return html`<label class="field"><span>${label}</span>
    <select @change=${onChange}>${options}</select>
  </label>`;
}

/** Names a control, so that the user can be taken to it, and the focus can find it again when it is drawn anew. */
export function named(name: string, control: View): TemplateResult {
  return html`<div class="named" data-control=${name}>${control}</div>`;
}

/** For a button that goes when pressed. The second click of a double click would land on the one that took its place. */
export function onceOnly(act: () => void): (event: MouseEvent) => void {
  return ({ detail: clicks }) => {
    if (clicks <= 1) act();
  };
}

/** Emptying the field sets the value to undefined. */
export function numberField(
  label: string,
  value: number | undefined,
  minimum: number,
  set: (value?: number) => void,
  maximum?: number,
): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (!input.reportValidity()) return;
    set(input.value === "" ? undefined : input.valueAsNumber);
  };
  return html`<label class="field"><span>${label}</span>
    <input type="number" min=${minimum} max=${maximum ?? nothing} step="any" placeholder="Automatic"
      .value=${String(value ?? "")} @change=${onChange}>
  </label>`;
}

/** The items of a list that was typed with commas between them. */
export function splitAtCommas(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

export function checkbox(label: string, checked: boolean, toggle: () => void): TemplateResult {
  return html`<label class="tick"><input type="checkbox" .checked=${live(checked)} @change=${toggle}>${label}</label>`;
}

/** The chosen items with one of them ticked or unticked, in the order in which they are offered. */
export function toggled<T>(offered: T[], chosen: T[], item: T): T[] {
  return offered.filter((other) => (other === item ? !chosen.includes(other) : chosen.includes(other)));
}
