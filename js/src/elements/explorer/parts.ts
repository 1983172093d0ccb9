// Controls that several views use.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { count } from "../../format.js";
import type { Bench } from "./bench.js";

export function searchField(bench: Bench, key: "search" | "filter" | "adding", label: string): TemplateResult {
  const type = ({ target }: Event): void => bench.show({ [key]: (target as HTMLInputElement).value, rows: undefined });
  return html`<input type="search" aria-label=${label} placeholder=${label} autocomplete="off" spellcheck="false" .value=${live(bench.view[key] ?? "")} @input=${type}>`;
}

export function matching<T extends { name: string }>(items: T[], text = ""): T[] {
  const wanted = text.trim().toLowerCase();
  return wanted ? items.filter(({ name }) => name.toLowerCase().includes(wanted)) : items;
}

const PAGE = 40;

/** The rows that are shown of a long list, and the button that shows more. */
export function paged<T>(bench: Bench, items: T[]): [T[], TemplateResult | typeof nothing] {
  const shown = bench.view.rows ?? PAGE;
  if (items.length === 0) return [items, html`<p class="muted">No column matches.</p>`];
  if (items.length <= shown) return [items, nothing];
  const more = html`<p class="row"><button @click=${() => bench.show({ rows: shown + PAGE })}>Show more</button>
    <small>${count(shown)} of ${count(items.length, "column")}</small></p>`;
  return [items.slice(0, shown), more];
}

export function targetPicker(bench: Bench): TemplateResult {
  const { columns = [], suggested } = bench.description ?? {};
  const first = bench.view.search || bench.options.target ? undefined : suggested;
  const others = matching(columns, bench.view.search).filter(
    ({ name }) => name !== first && name !== bench.options.target,
  );
  const pick = (target: string) => (): void =>
    bench.change({ target, exclude: bench.list("exclude", [target], false) });
  return html`<div class="stack tight">
    <div class="row">
      ${first ? html`<button class="primary" @click=${pick(first)}>Rank against <bdi>${first}</bdi></button>` : nothing}
      ${searchField(bench, "search", first ? "Or find another column" : "Find a column")}
    </div>
    <div class="row" role="group" aria-label="Possible targets">
      ${others.slice(0, 12).map(({ name }) => html`<button class="chip" @click=${pick(name)}><bdi>${name}</bdi></button>`)}
      ${others.length > 12 ? html`<small>and ${count(others.length - 12)} more</small>` : nothing}
      ${others.length === 0 ? html`<small>No other column matches.</small>` : nothing}
    </div>
  </div>`;
}
