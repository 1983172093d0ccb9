// Choosing columns: by a method, by hand, or by the held-out curve.

import { html, nothing, type TemplateResult } from "lit";
import { curveFigure } from "../../charts/curve.js";
import type { Space } from "../../charts/space.js";
import { score } from "../../format.js";
import type { Report } from "../../index.js";
import { type MenuItem, menu, numberField } from "../controls.js";
import { andMore, matching, searchField } from "./lists.js";
import { smallNotes } from "./notes.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { without } from "./state/request.js";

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
  { id: "fdr", title: "All that beat chance", about: "Every column with a q-value below 0.05." },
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
/** How many columns a counted method keeps when neither the user nor the curve says. */
const DEFAULT_COUNT = 5;
/** How many of the chosen columns get a chip, and how many of the others. */
const CHOSEN_CHIPS = 24;
const OTHER_CHIPS = 8;

function isCounted(method: string | undefined): boolean {
  return COUNTED_METHODS.some(({ id }) => id === method);
}

function chooseMethod(state: ExplorerState, select: string | undefined, top: number | undefined): void {
  const suggestedCount = state.results.report?.selection.length || DEFAULT_COUNT;
  state.chooseMethod({ select, top: isCounted(select) ? (top ?? suggestedCount) : undefined });
}

function methodControls(state: ExplorerState, report: Report): TemplateResult {
  const { select = report.settings.select, top = report.settings.top } = state.request.method;
  const methods = report.orderedBy === "importance" ? [...TESTING_METHODS, ...COUNTED_METHODS] : COUNTED_METHODS;
  const items = methods.map(({ id, title }): MenuItem<string> => [id, title]);
  const countField = numberField("How many", top, 1, (newTop) => chooseMethod(state, select, newTop));
  return html`
    <div class="fields wide">
      ${menu("Choose", items, select, (method) => chooseMethod(state, method, top))}
      ${isCounted(select) ? countField : nothing}
    </div>
    <p><small>${methods.find(({ id }) => id === select)?.about} Click a column to drop or add it.</small></p>`;
}

function chosenChips(state: ExplorerState): TemplateResult {
  const chosen = state.selectedColumns;
  const gains = state.customSelection?.gains;
  const chip = (name: string, i: number): TemplateResult => html`
    <button class="chip" aria-pressed="true" @click=${() => state.pickColumns(without(chosen, [name]))}>
      <bdi>${name}</bdi>${gains ? html` <small>${score(gains[i])}</small>` : nothing}
    </button>`;
  return html`<div class="row" role="group" aria-label="Chosen columns">
    ${chosen.slice(0, CHOSEN_CHIPS).map(chip)}
    ${andMore(chosen, CHOSEN_CHIPS)}
  </div>`;
}

function otherChips(state: ExplorerState, report: Report): TemplateResult {
  const chosen = new Set(state.selectedColumns);
  const { addSearch } = state.display;
  const others = matching(report.features, addSearch)
    .map(({ name }) => name)
    .filter((name) => !chosen.has(name));
  const chip = (name: string): TemplateResult => html`
    <button class="chip" aria-pressed="false" @click=${() => state.pickColumns([...chosen, name])}>
      + <bdi>${name}</bdi>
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
    ${chosenChips(state)}
    ${otherChips(state, report)}
  </section>`;
}

export function curveView(state: ExplorerState, space: Space): TemplateResult {
  const { curve } = state.results;
  if (!curve) return html`<p class="muted">${state.jobs.busy ? "Testing what the weights do…" : ""}</p>`;
  return html`
    ${curveFigure(curve, space)}
    ${smallNotes(curve.notes)}`;
}
