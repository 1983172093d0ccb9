import { css } from "lit";
import { BETWEEN_COLUMNS, EXPLANATION_PADDING, SAVED_CHART_WIDTH, TWO_COLUMNS_ABOVE } from "./layout.js";

export const style = css`
  /* The first screen */
  .drop-zone { min-height: inherit; }
  .drop-zone.dragging { outline: 2px dashed var(--accent); outline-offset: 6px; border-radius: var(--radius); }
  .drop {
    border: 1.5px dashed color-mix(in srgb, currentColor 35%, transparent);
    border-radius: calc(var(--radius) * 1.5);
    background: var(--wash);
    padding: 2.2em 1em 1.6em;
    text-align: center;
  }
  .drop summary { margin-inline: auto; }
  .drop textarea { width: 100%; }
  .chooser { display: inline-block; position: relative; }
  .chooser.primary { padding: 0.55em 1.4em; }
  .chooser:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
  .samples, .encodings { display: grid; grid-template-columns: repeat(auto-fit, minmax(12em, 1fr)); gap: 0.7em; }
  .encodings { grid-template-columns: repeat(auto-fill, minmax(17em, 1fr)); }
  :is(.samples, .encodings) button {
    display: grid;
    align-content: start;
    gap: 0.2em;
    width: 100%;
    height: 100%;
    padding: 0.8em 1em;
    text-align: left;
    border-color: var(--line);
    border-radius: var(--radius);
  }
  :is(.samples, .encodings) button:hover { border-color: var(--accent); }

  /* What all steps share */
  nav { display: flex; border-bottom: 1px solid var(--line); }
  nav button {
    border: 0;
    border-radius: 0;
    padding: 0.5em 1.1em;
    margin-bottom: -1px;
    color: var(--muted);
    border-bottom: 2px solid transparent;
  }
  nav [aria-current] { color: inherit; font-weight: 600; border-color: var(--accent); }
  [inert] { opacity: 0.45; }
  .status { min-height: 2.25em; }
  .status progress { width: 8em; accent-color: var(--blue); }
  .lead { background: var(--tint); border-color: transparent; }
  .summary h2 { font-size: 1.5em; letter-spacing: -0.01em; }
  .summary p { margin-top: 0.25em; font-size: 1.05em; max-width: 90ch; }
  .tick { display: flex; gap: 0.5em; align-items: center; font-weight: inherit; min-height: 1.7em; }
  .value-list { display: flex; flex-wrap: wrap; align-items: end; gap: 0.7em; margin-top: 0.7em; }
  .value-list .field { width: 9.5em; }
  .fields.roomy { grid-template-columns: repeat(auto-fill, minmax(min(16em, 100%), 1fr)); }
  .fields.wide { grid-template-columns: 2fr 1fr; }
  .halves { display: grid; grid-template-columns: minmax(0, 1fr); gap: 20px ${BETWEEN_COLUMNS}px; }
  .key > :is(small, div) { flex: 1 1 20em; }

  /* The answer */
  .placeholder { display: grid; place-items: center; background: var(--wash); border-radius: var(--radius); }
  .effects li { padding-block: 0.55em; border-top: 1px solid var(--line); }
  .effects li > small { margin-left: 0.5em; }
  .effects .effect { grid-template-columns: minmax(0, 1fr) auto; }
  .effects .effect svg { order: 1; }
  .effect { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 1em; align-items: center; }
  .effect p { line-height: 1.35; }
  .flag { padding: 0 0.4em; border-radius: 4px; background: color-mix(in srgb, var(--warm) 22%, transparent); }
  .evidence :is(table, button) { font-size: 0.87em; }
  .evidence :is(th, td) { padding: 0.2em 0.4em; }
  .evidence tbody th { font-weight: 400; white-space: nowrap; }
  .evidence th bdi { max-width: none; }

  /* Notes */
  .notes { display: grid; gap: 0.4em; }
  .notes li {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em 1em;
    align-items: center;
    font-size: 0.94em;
    padding: 0.5em 0.9em;
    border-left: 3px solid var(--line);
    border-radius: 4px;
    background: var(--wash);
  }
  .notes .warning { border-color: var(--warm); background: color-mix(in srgb, var(--warm) 9%, transparent); }
  .notes p { flex: 1 1 22em; }

  /* The table of columns */
  .columns th[scope="row"] { min-width: 9em; max-width: 22em; font-weight: 600; }
  .columns select { border-color: var(--line); min-height: 1.9em; padding: 0.1em 0.4em; max-width: none; }
  .values { min-width: 11em; max-width: 26em; color: var(--muted); font-size: 0.93em; }

  /* The table of scores */
  .ranking th button { border: 0; padding: 0; min-height: 1.7em; text-align: inherit; background: none; }
  .ranking thead button { display: inline-flex; align-items: end; white-space: pre-wrap; }
  .ranking [aria-sort] { color: var(--accent); }
  .ranking [aria-sort] button::after { content: " ↓" / ""; }
  .ranking [aria-sort="ascending"] button::after { content: " ↑" / ""; }
  .ranking > tbody > tr > th { min-width: min(11em, 48cqw); max-width: 24em; padding-left: 0; }
  .ranking .name {
    display: grid;
    width: 100%;
    padding-left: 1.2em;
    position: relative;
    line-height: 1.3;
    font-weight: 600;
  }
  .name::before {
    content: "";
    position: absolute;
    left: 0.2em;
    top: 0.45em;
    width: 0.4em;
    height: 0.4em;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }
  .name[aria-expanded="true"]::before { rotate: 45deg; }
  .name small { overflow-wrap: break-word; max-width: min(22em, 76cqw); }
  .ranking tbody tr:has(.name):hover { background: var(--wash); }
  .lead-score { min-width: 9em; width: 18%; }
  .plain > tbody > tr > th { width: 19%; }
  td.effect-cell { font-size: 0.93em; }
  .standing { width: 14%; }
  td.standing { font-size: 0.87em; line-height: 1.3; color: var(--muted); }
  td.standing.adds { color: var(--accent); font-weight: 600; }
  .lead-score div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 3.6em;
    gap: 0.4em;
    align-items: center;
    text-align: right;
  }
  .lead-score svg { width: 100%; }
  .ranking .number { padding-inline: 0.4em 0.2em; }
  .ranking > thead .number { font-size: 0.76em; }
  .ranking > tbody > tr > .number { font-size: 0.9em; color: var(--muted); }
  .ranking .weak :is(.name, .lead-score b) { color: var(--muted); font-weight: 400; }
  .weak small { color: inherit; }

  /* A column's explanation, which stays in view when the table is scrolled sideways */
  .opened { padding: 0; background: var(--wash); }
  .explanation { position: sticky; left: 0; width: 100cqw; padding: ${EXPLANATION_PADDING}px; }

  /* Figures, the guide to the metrics, and exports */
  .figure-tools { position: relative; font-size: 0.87em; }
  .figure-tools > button { position: absolute; top: -0.1em; left: 7em; }
  .figure-tools th[scope="row"], .printed th { font-weight: 400; }
  .guide { display: grid; gap: 0.3em 1.2em; }
  .guide dt { font-weight: 600; }
  .code { font-family: ui-monospace, monospace; font-size: 0.87em; background: var(--wash); width: 100%; }
  .saved-chart { width: ${SAVED_CHART_WIDTH}px; }

  /* The printed report */
  .printed { gap: 0.6em; }
  .printed .figure-tools { display: none; }
  .printed table { font-size: 0.8em; }
  .printed tbody th { min-width: 11em; }
  .printed .prose .number { white-space: normal; text-align: left; }
  .printed .answer.full { min-height: 0; }
  .printed .halves { grid-template-columns: minmax(0, 1fr); }
  .printed h3 { margin-top: 0.8em; break-after: avoid; }
  .printed :is(figure, tr) { break-inside: avoid; }

  @container (width > ${TWO_COLUMNS_ABOVE}px) {
    .halves { grid-template-columns: repeat(2, minmax(0, 1fr)); }
    .guide { grid-template-columns: auto 1fr; }
    .answer.full { min-height: 29em; }
  }
  /* Where a row's cells do not fit side by side, they stack. */
  @container (width < 720px) {
    .plain, .plain > :is(thead, tbody) { display: block; }
    .plain > * > tr { display: flex; flex-wrap: wrap; align-items: center; border-bottom: 1px solid var(--line); }
    .plain tbody tr:has(.name) { padding-block: 0.4em; }
    .plain > * > tr > :is(th, td):not(.opened) { border: 0; padding: 0.15em 0; }
    .plain > * > tr > th:first-child { flex: 1 1 auto; width: min-content; min-width: auto; max-width: 100%; }
    .plain .lead-score { width: 9rem; min-width: 0; margin-left: auto; }
    .plain td:is(.effect-cell, .standing) { order: 1; width: 100%; margin-left: 1.1rem; }
    .plain th:is(.effect-cell, .standing) { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; }
    .plain .effect { grid-template-columns: minmax(0, 1fr) auto; }
    .plain .effect svg { order: 1; }
  }
  @container (width < 480px) {
    nav button { padding-inline: 0; flex: 1 1 auto; }
    .summary h2 { font-size: 1.25em; }
    .summary p { font-size: 1em; }
    :is(.effects, .plain) .effect { display: flow-root; }
    .effect svg { float: right; margin: 0.2em 0 0.2em 0.6em; }
  }
`;
