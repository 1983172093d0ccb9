import { html, nothing, type TemplateResult } from "lit";
import { count } from "../../format.js";
import type { Note, Options } from "../../index.js";
import type { Bench } from "./bench.js";

/** The titles of the notes that can make a ranking wrong, the gravest first. The others only inform. */
const WARNINGS: Record<string, string> = {
  leak: "Possible leak",
  sampled: "Sampled",
  ragged: "Uneven rows",
  "missing-code": "Code for missing",
  "ambiguous-numbers": "Ambiguous numbers",
  "ambiguous-dates": "Ambiguous dates",
  "stray-values": "Stray values",
  "few-rows": "Few rows",
  "rare-class": "Rare class",
  redundant: "Much the same",
};
const SHOWN = 3;
const MOST = 60;

function remedy(
  bench: Bench,
  { code, columns = [], remedy, values = [] }: Note,
): [string, Options] | "settings" | undefined {
  const them = columns.length > 1 ? "them" : "it";
  const option = remedy?.changes[0]?.option;
  if (option === "keep") return [`Take ${values[0]} as a number`, { keep: bench.list("keep", values) }];
  if (option === "missing") return [`Treat ${values[0]} as missing`, { missing: bench.list("missing", values) }];
  switch (code) {
    case "leak":
      return [`Leave ${them} out`, { exclude: bench.list("exclude", columns) }];
    case "redundant":
      return ["Keep only the best", { exclude: bench.list("exclude", columns.slice(1)) }];
    case "identifier":
    case "constant":
      return ["Rank it anyway", { include: bench.list("include", columns) }];
    case "stray-values":
      return [
        "Read as labels",
        { categorical: bench.list("categorical", columns), numeric: bench.list("numeric", columns, false) },
      ];
    case "sampled":
    case "screened":
      if (bench.description?.notes.some((note) => note.code === "sampled") && code === "sampled") return "settings";
      return bench.options.exact ? undefined : ["Do it in full", { exact: true }];
  }
  return /^(ambiguous|ragged|skipped|no-header|not-data)/.test(code) ? "settings" : undefined;
}

function item(bench: Bench, note: Note): TemplateResult {
  const fix = remedy(bench, note);
  const title = WARNINGS[note.code];
  const settings = (): void => {
    bench.show({ settings: true });
    bench.go("data");
  };
  return html`<li class=${title ? "warning" : nothing}>
    <p>${title ? html`<b>${title}.</b> ` : nothing}${note.message}</p>
    ${fix === "settings" ? html`<button @click=${settings}>Change how it is read</button>` : nothing}
    ${Array.isArray(fix) ? html`<button @click=${() => bench.change(fix[1])}>${fix[0]}</button>` : nothing}
  </li>`;
}

export function notesView(bench: Bench, all: Note[], unfolded = false): TemplateResult | typeof nothing {
  const codes = Object.keys(WARNINGS);
  const place = ({ code }: Note): number => (code in WARNINGS ? codes.indexOf(code) : codes.length);
  const notes = all.filter(({ code }) => code !== "no-evidence").sort((a, b) => place(a) - place(b));
  if (notes.length === 0) return nothing;
  const shown = unfolded || notes.length <= SHOWN ? MOST : SHOWN;
  const list = (some: Note[]): TemplateResult =>
    html`<ul class="notes" part="notes">${some.map((note) => item(bench, note))}</ul>`;
  return html`<div class="stack tight">${list(notes.slice(0, shown))}
    ${
      notes.length > shown
        ? html`<details><summary>${count(notes.length - shown, "more note")}</summary>${list(notes.slice(shown, shown + MOST))}
            ${notes.length > shown + MOST ? html`<small>The rest are in the JSON report.</small>` : nothing}</details>`
        : nothing
    }</div>`;
}
