import { html, nothing, type TemplateResult } from "lit";
import { andMore, matching, searchField } from "./lists.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { without } from "./state/request.js";

/** The other columns are found by searching. */
const OFFERED_TARGETS = 12;

/** The suggested target as the main button, until the user searches or chooses, and other columns as chips. */
export function targetPicker(state: ExplorerState): TemplateResult {
  const { description, display, options } = state;
  const suggested = display.targetSearch || options.target ? undefined : description?.suggested;
  const others = matching(description?.columns ?? [], display.targetSearch)
    .map(({ name }) => name)
    .filter((name) => name !== suggested && name !== options.target);

  const choose = (target: string): void =>
    state.changeOptions({ target, exclude: without(state.options.exclude, [target]) });
  const mainButton = (name: string): TemplateResult =>
    html`<button class="primary" @click=${() => choose(name)}>Rank against <bdi>${name}</bdi></button>`;
  const chip = (name: string): TemplateResult =>
    html`<button class="chip" @click=${() => choose(name)}><bdi>${name}</bdi></button>`;

  return html`<div class="stack tight">
    <div class="row">
      ${suggested ? mainButton(suggested) : nothing}
      ${searchField(state, "targetSearch", suggested ? "Or find another column" : "Find a column")}
    </div>
    <div class="row" role="group" aria-label="Possible targets">
      ${others.slice(0, OFFERED_TARGETS).map(chip)}
      ${andMore(others, OFFERED_TARGETS)}
      ${others.length === 0 ? html`<small>No other column matches.</small>` : nothing}
    </div>
  </div>`;
}
