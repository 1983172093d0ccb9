// The engine's notes, each with a button for its remedy.

import { html, nothing, type TemplateResult } from "lit";
import { count } from "../../format.js";
import type { Note } from "../../types.gen.js";
import type { View } from "../content.js";
import { named, onceOnly } from "../controls.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { type AppliedRemedy, outstanding } from "./state/remedies.js";

/** The titles of the notes that can make a ranking wrong, by code, the gravest first. The others only inform. */
const WARNING_TITLES: Record<string, string> = {
  leak: "Possible leak",
  sampled: "Sampled",
  "dependent-rows": "Related rows",
  ragged: "Uneven rows",
  "missing-code": "Code for missing",
  "ambiguous-numbers": "Ambiguous numbers",
  "ambiguous-dates": "Ambiguous dates",
  "header-width": "Header does not fit",
  "read-as-labels": "Read as labels",
  "stray-values": "Stray values",
  "few-rows": "Few rows",
  "rare-class": "Rare class",
  redundant: "Much the same",
};
const WARNING_CODES = Object.keys(WARNING_TITLES);
/** How many notes are always in view, and how many more can be unfolded. */
const SHOWN_NOTES = 3;
const FOLDED_NOTES = 60;

function sortOrder({ code }: Note): number {
  const position = WARNING_CODES.indexOf(code);
  return position >= 0 ? position : WARNING_CODES.length;
}

function undoName(position: number): string {
  return `undo-${position}`;
}

function remedyButton(state: ExplorerState, note: Note): View {
  const { remedy } = note;
  if (!remedy || outstanding(remedy.changes, state.options).length === 0) return nothing;
  const apply = (): void => {
    // The note is about to go, so the focus passes to what takes it back.
    state.changeDisplay({ wantedControl: undoName(state.remedies.length) });
    state.applyRemedy(note);
  };
  return html`<button @click=${onceOnly(apply)}>${remedy.label}</button>`;
}

/** The remedies that were applied. They stay in view on every step, and after a failure, though their notes are gone. */
export function appliedRemedies(state: ExplorerState): View {
  if (state.remedies.length === 0) return nothing;
  const item = (remedy: AppliedRemedy, position: number): TemplateResult => {
    const undo = html`<button aria-label="Undo: ${remedy.label}" @click=${onceOnly(() => state.undoRemedy(remedy))}>
      Undo
    </button>`;
    return html`<li>
      <details><summary>Done: ${remedy.label}</summary><small>The note was: ${remedy.note.message}</small></details>
      ${named(undoName(position), undo)}
    </li>`;
  };
  return html`<ul class="notes applied" aria-label="Changes made">${state.remedies.map(item)}</ul>`;
}

function noteItem(state: ExplorerState, note: Note): TemplateResult {
  const title = WARNING_TITLES[note.code];
  return html`<li class=${title ? "warning" : nothing}>
    <p>${title ? html`<b>${title}.</b> ` : nothing}${note.message}</p>
    ${remedyButton(state, note)}
  </li>`;
}

function noteList(state: ExplorerState, notes: Note[]): TemplateResult {
  return html`<ul class="notes" part="notes">${notes.map((note) => noteItem(state, note))}</ul>`;
}

function foldedNotes(state: ExplorerState, notes: Note[]): View {
  if (notes.length === 0) return nothing;
  return html`<details>
    <summary>${count(notes.length, "more note")}</summary>
    ${noteList(state, notes.slice(0, FOLDED_NOTES))}
    ${notes.length > FOLDED_NOTES ? html`<small>The rest are in the JSON report.</small>` : nothing}
  </details>`;
}

export function notesView(state: ExplorerState, allNotes: Note[]): View {
  // The headline already says when there is no evidence.
  const notes = allNotes.filter(({ code }) => code !== "no-evidence").sort((a, b) => sortOrder(a) - sortOrder(b));
  if (notes.length === 0) return nothing;
  return html`<div class="stack tight">
    ${noteList(state, notes.slice(0, SHOWN_NOTES))}
    ${foldedNotes(state, notes.slice(SHOWN_NOTES))}
  </div>`;
}

/** Notes as small print, without remedies. */
export function smallNotes(notes: Note[]): TemplateResult[] {
  return notes.map(({ message }) => html`<p><small>${message}</small></p>`);
}
