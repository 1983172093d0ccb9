import { html, nothing, type TemplateResult } from "lit";
import { count, score } from "../../format.js";
import { type Report, SNIPPETS, type SnippetId, scoresCsv, snippet } from "../../index.js";
import { menu, numberField } from "../controls.js";
import { rankingChart } from "../marks.js";
import type { Bench } from "./bench.js";
import { curveFigure } from "./charts.js";
import { matching, searchField } from "./parts.js";
import { save, saveChart } from "./save.js";

const METHODS: [string, string, string][] = [
  ["recommended", "Recommended", "Those that beat chance, without leaks or near copies, and with pairs kept together."],
  ["fdr", "All that beat chance", "Every column with a q-value below 0.05."],
  ["top", "The best few", "The top of the ranking, even if they repeat each other."],
  [
    "mrmr",
    "Least redundant (mRMR)",
    "Each pick tells much, and repeats the earlier ones little. Its score is beside it.",
  ],
  ["jmi", "Best together (JMI)", "Each pick tells the most in pairs with the earlier ones. Its score is beside it."],
  ["cmim", "Most that is new (CMIM)", "Each pick adds the most to every earlier one. Its score is beside it."],
];
const CHIPS = 24;

function chooser(bench: Bench, report: Report): TemplateResult {
  const { selection } = bench;
  const { select = report.settings.select, top = report.settings.top } = bench.choosing;
  const methods = METHODS.slice(report.orderedBy === "importance" ? 0 : 2);
  const counted = (method = ""): boolean => METHODS.slice(2).some(([id]) => id === method);
  const choose = (method?: string, many?: number): void =>
    bench.choose({ select: method, top: counted(method) ? (many ?? (bench.results.curve?.enough || 5)) : undefined });
  const chosen = new Set(selection);
  const spare = matching(report.features, bench.view.adding).filter(({ name }) => !chosen.has(name));
  const gains = bench.results.selection?.gains;
  return html`<section class="stack tight">
    <div class="fields wide">
      ${menu(
        "Choose",
        methods.map(([id, words]) => [id, words]),
        select,
        (method) => choose(method, top),
      )}
      ${counted(select) ? numberField("How many", top, 1, (many) => choose(select, many)) : nothing}
    </div>
    <p><small>${methods.find(([id]) => id === select)?.[2]} Click a column to drop or add it.</small></p>
    <div class="row" role="group" aria-label="Chosen columns">${selection.slice(0, CHIPS).map(
      (
        name,
        i,
      ) => html`<button class="chip" aria-pressed="true" @click=${() => bench.pick(selection.filter((other) => other !== name))}>
        <bdi>${name}</bdi>${gains ? html` <small>${score(gains[i])}</small>` : nothing}</button>`,
    )}${selection.length > CHIPS ? html`<small>and ${count(selection.length - CHIPS)} more</small>` : nothing}</div>
    <div class="row" role="group" aria-label="Other columns">${spare
      .slice(0, 8)
      .map(
        ({ name }) =>
          html`<button class="chip" aria-pressed="false" @click=${() => bench.pick([...selection, name])}>+ <bdi>${name}</bdi></button>`,
      )}${spare.length > 8 || bench.view.adding ? searchField(bench, "adding", "Find a column to add") : nothing}</div>
  </section>`;
}

function exports(bench: Bench, report: Report): TemplateResult {
  const stem = bench.name.replace(/(\.\w{1,4})+$/, "");
  const table = async (): Promise<void> => {
    const blob = await bench.export();
    if (blob) save(`${stem}-selected.${report.settings.delimiter === "\t" ? "tsv" : "csv"}`, blob, blob.type);
  };
  const chart = ({ target }: Event): void =>
    saveChart(`${stem}-ranking.svg`, (target as Element).parentElement?.querySelector("svg") as SVGSVGElement);
  return html`<div class="halves">
    <section class="card stack tight"><h3>Your data, reduced</h3>
      <p><small><b>Holds rows of your data.</b> Every row of the file, unchanged, with just the chosen columns and the target.</small></p>
      <p><button class="primary" ?disabled=${bench.selection.length === 0} @click=${table}>Save the table</button></p></section>
    <section class="card stack tight"><h3>The results</h3>
      <p><small><b>No rows of data:</b> names, scores, weights and sampling probabilities. Notes may quote a few labels.</small></p>
      <div class="row">
        <button @click=${() => save(`${stem}-scores.csv`, `\ufeff${scoresCsv(report)}`, "text/csv")}>Scores as CSV</button>
        <button @click=${() => save(`${stem}-report.json`, JSON.stringify(report, null, 2), "application/json")}>Report as JSON</button>
        <button @click=${chart}>Chart as SVG</button>
        <button @click=${() => print()}>Print the report</button>
        <div class="unseen"><div class="sheet">${rankingChart(report, 25, 640)}</div></div>
      </div></section>
  </div>`;
}

function code(bench: Bench, report: Report): TemplateResult {
  const library = bench.view.library as SnippetId | undefined;
  const text = library ? snippet(report, library) : "";
  return html`<section class="stack tight"><h3>Apply it in code</h3>
    <div class="row">${Object.entries(SNIPPETS).map(
      ([id, { title }]) =>
        html`<button aria-pressed=${id === library} @click=${() => bench.show({ library: id === library ? undefined : id })}>${title}</button>`,
    )}${library ? html`<button class="quiet" @click=${() => navigator.clipboard.writeText(text)}>Copy</button>` : nothing}</div>
    ${library ? html`<textarea class="code" readonly rows="16" wrap="off" aria-label="Code" .value=${text}></textarea>` : nothing}
  </section>`;
}

export function useView(bench: Bench, ranked: Report, width: number): TemplateResult {
  const chosen = bench.results.selection;
  const report = chosen
    ? {
        ...ranked,
        selection: chosen.selection,
        gains: chosen.gains,
        settings: { ...ranked.settings, fdr: undefined, ...bench.choosing },
      }
    : ranked;
  const { curve } = bench.results;
  const leakless = ranked.features.filter(({ notes, aside }) => !aside && notes.every(({ code }) => code !== "leak"));
  const best = (chosen?.gains ? chosen.selection : leakless.map(({ name }) => name)).slice(0, curve?.enough);
  return html`<div class="stack">
    <div class="summary"><h2 tabindex="-1">${count(bench.selection.length)} of ${count(ranked.features.length, "column")} chosen</h2></div>
    <div class="halves">${chooser(bench, ranked)}
      <div>${curve ? curveFigure(curve, width > 820 ? (width - 32) / 2 : width) : html`<p class="muted">${bench.busy ? "Testing how many columns are needed…" : ""}</p>`}
        ${curve?.enough && best.length !== bench.selection.length ? html`<p><button @click=${() => bench.pick(best)}>Choose the best ${best.length}</button></p>` : nothing}
        ${curve?.notes.map(({ message }) => html`<p><small>${message}</small></p>`)}</div></div>
    ${exports(bench, report)}${code(bench, report)}
  </div>`;
}
