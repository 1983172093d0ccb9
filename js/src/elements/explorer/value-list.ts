// The control for `missing` and `keep`. Values are added one at a time, so that one may hold a comma.

import { html, type TemplateResult } from "lit";
import { entriesOf, listOf, type ValueEntry, type ValueList } from "../../api/values.js";
import { MAX_MENU_COLUMNS } from "./lists.js";

function entryText({ column, value }: ValueEntry): string {
  return column === undefined ? value : `${value} in ${column}`;
}

export function valueListEditor(
  label: string,
  example: string,
  columns: string[],
  list: ValueList,
  set: (list: ValueList) => void,
): TemplateResult {
  const entries = entriesOf(list);
  const add = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const typed = new FormData(form);
    const value = String(typed.get("value")).trim();
    const column = String(typed.get("column")) || undefined;
    form.reset();
    if (value !== "") set(listOf([...entries, { column, value }]));
  };
  const chip = (entry: ValueEntry): TemplateResult => {
    const remove = (): void => set(listOf(entries.filter((other) => other !== entry)));
    return html`<button type="button" class="chip" aria-label=${`Remove ${entryText(entry)}`} @click=${remove}>
      <bdi>${entryText(entry)}</bdi> ×
    </button>`;
  };
  return html`<form class="value-list" aria-label=${label} @submit=${add}>
    <label class="field"><span>${label}</span><input type="text" name="value" placeholder=${example}></label>
    <label class="field"><span>In</span><select name="column">
      <option value="">Any column</option>
      ${columns.slice(0, MAX_MENU_COLUMNS).map((name) => html`<option value=${name}>${name}</option>`)}
    </select></label>
    <button>Add</button>
    ${entries.map(chip)}
  </form>`;
}
