import { html, nothing, type TemplateResult } from "lit";

function headingCell(text: string, column: number): TemplateResult {
  return html`<th scope="col" class=${column > 0 ? "number" : nothing}>${text}</th>`;
}

function row([name, ...values]: string[]): TemplateResult {
  const cells = values.map((text) => html`<td class="number">${text}</td>`);
  return html`<tr><th scope="row"><bdi>${name}</bdi></th>${cells}</tr>`;
}

/** A table of text whose first cells head its rows. */
export function plainTable(name: string, heading: string[], rows: string[][]): TemplateResult {
  return html`<table aria-label=${name}>
    <thead><tr>${heading.map(headingCell)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}
