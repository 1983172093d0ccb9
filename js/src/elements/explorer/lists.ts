// Searching and paging through long lists of columns.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { count } from "../../format.js";
import type { View } from "../content.js";
import type { Searches } from "./state/display.js";
import type { ExplorerState } from "./state/explorer-state.js";

/** How many rows are shown at first, and added at a time. A wide table's thousands would hold up the page. */
const PAGE_SIZE = 40;

export function searchField(state: ExplorerState, search: keyof Searches, label: string): TemplateResult {
  const onInput = (event: Event): void => {
    const { value } = event.target as HTMLInputElement;
    state.changeDisplay({ [search]: value, shownRows: undefined });
  };
  return html`<input type="search" aria-label=${label} placeholder=${label} autocomplete="off" spellcheck="false"
    .value=${live(state.display[search] ?? "")} @input=${onInput}>`;
}

/** The items whose names contain the text, in either case. */
export function matching<T extends { name: string }>(items: T[], text = ""): T[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return items;
  return items.filter(({ name }) => name.toLowerCase().includes(wanted));
}

/** The items to show of a long list, and what goes beneath them. */
export function paged<T>(state: ExplorerState, items: T[]): { shown: T[]; footer: View } {
  const limit = state.display.shownRows ?? PAGE_SIZE;
  if (items.length === 0) return { shown: items, footer: html`<p class="muted">No column matches.</p>` };
  if (items.length <= limit) return { shown: items, footer: nothing };
  const footer = html`<p class="row">
    <button @click=${() => state.changeDisplay({ shownRows: limit + PAGE_SIZE })}>Show more</button>
    <small>${count(limit)} of ${count(items.length, "column")}</small>
  </p>`;
  return { shown: items.slice(0, limit), footer };
}

/** Counts the items that a list cut at this limit leaves out. */
export function andMore(items: unknown[], limit: number): View {
  return items.length > limit ? html`<small>and ${count(items.length - limit)} more</small>` : nothing;
}

/** More columns than this would make a menu slow. */
export const MAX_MENU_COLUMNS = 500;
