// Choosing columns: by a method, by hand, or by the held-out curve.

import { html, nothing, type TemplateResult } from "lit";
import { curveFigure } from "../../charts/curve.js";
import type { Space } from "../../charts/space.js";
import { count, mayLeak, score } from "../../format.js";
import type { Report } from "../../index.js";
import type { View } from "../content.js";
import { type MenuItem, menu, named, numberField, onceOnly } from "../controls.js";
import { awaited } from "./header.js";
import { matching, searchField } from "./lists.js";
import { notesView } from "./notes.js";
import { fdrField } from "./settings.js";
import { allowsCurve } from "./state/details.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { methodFor, without } from "./state/request.js";

interface Method {
  id: string;
  title: string;
  about: string;
}

/** These decide for themselves how many columns to keep, and need importance for that. */
const TESTING_METHODS: Method[] = [
  {
    id: "recommended",
    title: "Recommended",
    about: "The short list: each column adds something to those before it.",
  },
  { id: "fdr", title: "All that beat chance", about: "Every column with evidence, even if they repeat each other." },
];
/** These are told how many columns to keep. */
const COUNTED_METHODS: Method[] = [
  { id: "top", title: "The best few", about: "The top of the ranking, even if they repeat each other." },
  {
    id: "mrmr",
    title: "Least redundant (mRMR)",
    about: "Each pick tells much, and repeats the earlier ones little. Its score is beside it.",
  },
  {
    id: "jmi",
    title: "Best together (JMI)",
    about: "Each pick tells the most in pairs with the earlier ones. Its score is beside it.",
  },
  {
    id: "cmim",
    title: "Most that is new (CMIM)",
    about: "Each pick adds the most to every earlier one. Its score is beside it.",
  },
];
const BY_HAND: Method = { id: "by-hand", title: "Picked by hand", about: "Your own choice." };
/** How many columns a counted method starts with when none is chosen. */
const DEFAULT_COUNT = 5;
/** How many of the chosen columns get a chip at first, and how many of the others. */
const CHOSEN_CHIPS = 24;
const OTHER_CHIPS = 8;

function isCounted(method: string | undefined): boolean {
  return COUNTED_METHODS.some(({ id }) => id === method);
}

function chooseMethod(state: ExplorerState, select: string | undefined, top: number | undefined): void {
  const suggestedCount = state.selectedColumns.length || DEFAULT_COUNT;
  state.chooseMethod({ select, top: isCounted(select) ? (top ?? suggestedCount) : undefined });
}

function methodControls(state: ExplorerState, report: Report): TemplateResult {
  const { picked, method } = state.request;
  const { select, top } = { ...state.results.report?.settings, ...methodFor(method, report) };
  const chosen = picked ? BY_HAND.id : select;
  const computed = report.orderedBy === "importance" ? [...TESTING_METHODS, ...COUNTED_METHODS] : COUNTED_METHODS;
  const methods = picked ? [...computed, BY_HAND] : computed;
  const items = methods.map(({ id, title }): MenuItem<string> => [id, title]);
  const methodMenu = menu("Choose", items, chosen, (id) => chooseMethod(state, id, picked ? undefined : top));
  const countField = numberField("How many", top, 1, (newTop) => chooseMethod(state, select, newTop));
  return html`
    <div class="fields wide">
      ${named("select", methodMenu)}
      ${isCounted(chosen) ? named("top", countField) : nothing}
      ${chosen === "fdr" ? fdrField(state, report) : nothing}
    </div>
    <p><small>${methods.find(({ id }) => id === chosen)?.about} Click a column to drop or add it.</small></p>`;
}

/** Gives a column's name for its chip, marked if it may leak the target. */
function chipNamer(report: Report): (name: string) => TemplateResult {
  const leaks = new Set(report.features.filter(mayLeak).map(({ name }) => name));
  const mark = html` <small class="leak-mark">possible leak</small>`;
  return (name) => html`<bdi>${name}</bdi>${leaks.has(name) ? mark : nothing}`;
}

function chosenChips(state: ExplorerState, report: Report): TemplateResult {
  const chosen = state.selectedColumns;
  const gains = state.selectedReport?.gains;
  const nameOf = chipNamer(report);
  const chip = (name: string, i: number): TemplateResult => html`
    <button class="chip" aria-pressed="true" @click=${onceOnly(() => state.pickColumns(without(chosen, [name])))}>
      ${nameOf(name)}${gains ? html` <small>${score(gains[i])}</small>` : nothing}
    </button>`;
  // Doubling reaches the end of a long list in a few presses.
  const limit = state.display.shownChips ?? CHOSEN_CHIPS;
  const more = html`<button @click=${() => state.changeDisplay({ shownChips: 2 * limit })}>
    Show more <small>${count(chosen.length - limit)} not shown</small>
  </button>`;
  return html`<div class="row" role="group" aria-label="Chosen columns">
    ${chosen.slice(0, limit).map(chip)}
    ${chosen.length > limit ? more : nothing}
  </div>`;
}

function otherChips(state: ExplorerState, report: Report): TemplateResult {
  const chosen = new Set(state.selectedColumns);
  const { addSearch } = state.display;
  const others = matching(report.features, addSearch)
    .map(({ name }) => name)
    .filter((name) => !chosen.has(name));
  const nameOf = chipNamer(report);
  const chip = (name: string): TemplateResult => html`
    <button class="chip" aria-pressed="false" @click=${onceOnly(() => state.pickColumns([...chosen, name]))}>
      + ${nameOf(name)}
    </button>`;
  const needsSearch = others.length > OTHER_CHIPS || Boolean(addSearch);
  return html`<div class="row" role="group" aria-label="Other columns">
    ${others.slice(0, OTHER_CHIPS).map(chip)}
    ${needsSearch ? searchField(state, "addSearch", "Find a column to add") : nothing}
  </div>`;
}

export function selectionControls(state: ExplorerState, report: Report): TemplateResult {
  return html`<section class="stack tight">
    ${methodControls(state, report)}
    ${chosenChips(state, report)}
    ${otherChips(state, report)}
  </section>`;
}

/** The Export step until the selection is known. It offers nothing to save, so that nothing half-made is saved. */
export function awaitedSelection(state: ExplorerState): TemplateResult {
  const report = state.results.report ?? state.previousReport;
  return html`<div class="stack awaited">
    <div class="summary"><h2 tabindex="-1">The columns are not chosen yet</h2></div>
    <div class="halves"><section class="stack tight">
      ${report ? methodControls(state, report) : nothing}
      ${awaited(state, "Choosing the columns")}
    </section></div>
  </div>`;
}

export function curveView(state: ExplorerState, space: Space): View {
  const { curve, report } = state.results;
  if (!curve) return report && allowsCurve(report) ? awaited(state, "Testing what the weights do") : nothing;
  return html`
    ${curveFigure(curve, space)}
    ${notesView(state, curve.notes)}`;
}
