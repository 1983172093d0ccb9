import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

/** A menu whose choices are [value, words]. */
export function menu<T>(label: string, choices: [T, string][], chosen: T, choose: (value: T) => void): TemplateResult {
  const pick = (event: Event): void => choose(choices[(event.target as HTMLSelectElement).selectedIndex]?.[0] as T);
  return html`<label class="field"><span>${label}</span>
    <select @change=${pick}>${choices.map(([value, words]) => html`<option .selected=${live(value === chosen)}>${words}</option>`)}</select>
  </label>`;
}

export function numberField(
  label: string,
  value: number | undefined,
  least: number,
  set: (value?: number) => void,
): TemplateResult {
  const change = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.reportValidity()) set(input.value === "" ? undefined : input.valueAsNumber);
  };
  return html`<label class="field"><span>${label}</span>
    <input type="number" min=${least} step="any" .value=${String(value ?? "")} @change=${change}></label>`;
}
