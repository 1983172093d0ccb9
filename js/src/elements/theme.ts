import { type CSSResult, css, unsafeCSS } from "lit";
import { CHART_TEXT_EM } from "../charts/font.js";
import { ORDINAL_COLOURS, SERIES_COLOURS } from "../charts/palette.js";

/** A class for each colour, such as `series-0`. It fills a mark, and gives other elements the variable --colour. */
function paletteRules(name: string, colours: string[]): CSSResult {
  const rules = colours.map((colour, i) => `.${name}-${i} { --colour: ${colour}; fill: ${colour}; }`);
  return unsafeCSS(rules.join("\n"));
}

/**
 * What every element looks like. Colours are mixed from the host's text colour on a transparent ground, so they
 * follow any light or dark theme.
 */
export const theme = css`
  :host { display: block; }
  :host([hidden]) { display: none; }
  .root {
    --blue: var(--importances-accent, #2563eb);
    --accent: color-mix(in oklab, var(--blue) 68%, currentColor);
    --bar: var(--importances-bar, color-mix(in oklab, var(--blue) 85%, white));
    --warm: var(--importances-warning, #d97706);
    --muted: color-mix(in srgb, currentColor 74%, transparent);
    --line: color-mix(in srgb, currentColor 16%, transparent);
    --wash: color-mix(in srgb, currentColor 4%, transparent);
    --tint: color-mix(in srgb, var(--blue) 10%, transparent);
    --radius: var(--importances-radius, 10px);
    all: initial;
    display: block;
    color: inherit;
    color-scheme: inherit;
    visibility: inherit;
    font-family: inherit;
    font-size: var(--importances-font-size, 15px);
    line-height: 1.5;
    direction: ltr;
    position: relative;
  }
  *, ::before, ::after { box-sizing: border-box; }

  /* Text */
  h2, h3, h4, p, ul, dl, dd, figure, pre { margin: 0; }
  h2 { font-size: 1.25em; line-height: 1.3; }
  h3, h4 { font-size: 1em; }
  h2, h3, h4, p, li, dd, bdi, figcaption { overflow-wrap: anywhere; }
  ul { padding: 0; list-style: none; }
  a { color: var(--accent); }
  small, .muted { color: var(--muted); }
  small { font-size: 0.87em; font-weight: 400; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  [tabindex="-1"]:focus { outline: none; }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }

  /* Layout */
  .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.1em; align-content: start; }
  .stack.tight { gap: 0.5em; }
  .row { display: flex; flex-wrap: wrap; gap: 0.5em; align-items: center; }
  .row.apart { justify-content: space-between; column-gap: 1em; }
  .card { border: 1px solid var(--line); border-radius: var(--radius); padding: 1em 1.1em; }
  .problem { border: 1px solid #dc2626; background: #dc262612; border-radius: var(--radius); padding: 0.8em 1em; }

  /* Controls */
  button, select, input, textarea { font: inherit; color: inherit; max-width: 100%; }
  button, .button, select, textarea, input:is([type="text"], [type="search"], [type="number"]) {
    background: transparent;
    border: 1px solid color-mix(in srgb, currentColor 30%, transparent);
    border-radius: calc(var(--radius) * 0.7);
    padding: 0.35em 0.8em;
    min-height: 2.25em;
  }
  option { background: Canvas; color: CanvasText; }
  ::placeholder { color: var(--muted); }
  input { accent-color: var(--blue); }
  button, .button, summary { cursor: pointer; }
  button:hover, .button:hover { background: var(--wash); }
  button:disabled { cursor: default; opacity: 0.55; }
  button[aria-pressed="true"] { background: var(--tint); border-color: var(--accent); }
  .primary, .primary:hover { background: var(--blue); border-color: var(--blue); color: white; font-weight: 600; }
  .primary:hover { filter: brightness(0.92); }
  .chip { min-height: 1.9em; padding: 0.1em 0.75em; border-radius: 1em; font-size: 0.93em; text-align: left; }
  .quiet { border: 0; padding: 0 0.2em; min-height: 1.7em; color: var(--accent); }
  summary { color: var(--accent); width: fit-content; }
  details[open] > summary { margin-bottom: 0.6em; }
  .field { display: grid; gap: 0.15em; align-content: start; }
  .field > span { font-size: 0.87em; color: var(--muted); }
  .field > :is(input, select) { width: 100%; }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9.5em, 1fr));
    gap: 0.7em;
    align-items: end;
  }

  /* Tables */
  .scroll { overflow-x: auto; position: relative; }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
  th, td { padding: 0.45em 0.6em; border-bottom: 1px solid var(--line); text-align: left; }
  thead th { font-size: 0.84em; font-weight: 600; color: var(--muted); vertical-align: bottom; line-height: 1.25; }
  /* A name widens its column, and breaks within a word only if that word would not fit the screen. */
  th bdi { display: inline-block; max-width: min(20em, 76cqw); overflow-wrap: break-word; }
  .number { text-align: right; white-space: nowrap; }
  thead .number { white-space: normal; }

  /* Charts */
  svg { display: block; overflow: visible; }
  svg text { fill: currentColor; font-size: ${CHART_TEXT_EM}em; }
  svg .faint { fill: var(--muted); }
  .bar { fill: var(--bar); }
  .warm { fill: var(--warm); }
  .grey { fill: color-mix(in srgb, currentColor 20%, transparent); }
  .unsure { fill: color-mix(in srgb, currentColor 42%, transparent); }
  .track { fill: var(--wash); }
  .solid { fill: currentColor; }
  .rule { stroke: var(--line); }
  .ink { stroke: currentColor; }
  ${paletteRules("series", SERIES_COLOURS)}
  ${paletteRules("ordinal", ORDINAL_COLOURS)}
`;
