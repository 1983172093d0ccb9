import { css } from "lit";
import { BETWEEN_HALVES, SIDE_BY_SIDE_ABOVE } from "./layout.js";

export const style = css`
  /* Layout */
  .halves { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1em ${BETWEEN_HALVES}px; }
  .two-across, .three-across {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.3em 1.2em;
    align-items: end;
  }
  .three-across { grid-template-columns: repeat(auto-fit, minmax(6em, 1fr)); }
  @container (width > ${SIDE_BY_SIDE_ABOVE}px) {
    .halves { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  }

  .button:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
  .reset { text-align: right; }

  /* Read-outs and sliders */
  .readout { display: flex; flex-wrap: wrap; gap: 0.3em 1.6em; }
  .readout label { display: grid; line-height: 1.25; align-content: end; }
  output { font-size: 1.6em; font-weight: 650; font-variant-numeric: tabular-nums; }
  .slider { display: grid; }
  .slider input { width: 100%; margin: 0; height: 1.8em; }

  /* Scatter and mosaic plots */
  .scatter { max-width: 26em; width: 100%; margin-inline: auto; position: relative; }
  .scatter svg {
    width: 100%;
    aspect-ratio: 1;
    border-radius: var(--radius);
    background: var(--wash);
    touch-action: pan-y pinch-zoom;
    cursor: crosshair;
    user-select: none;
  }
  .scatter svg text { font-size: 11px; }
  /* If the hints differed in height, a button below would move from under the press that ends the keys' hint. */
  .scatter .row { flex-wrap: nowrap; height: 2.7em; }
  .scatter .quiet { flex: none; }
  .scatter .quiet small { color: inherit; }
  .touch-hint { display: none; }
  @media (pointer: coarse) {
    .touch-hint { display: inline; }
    .mouse-hint { display: none; }
  }
  .key-hint, .scatter:has(svg:focus-visible) .pointer-hint { display: none; }
  .scatter:has(svg:focus-visible) .key-hint { display: inline; }
  .ring { fill: none; stroke-width: 1.5; }
  .link { stroke-width: 1.5; }
  .link.hit { stroke: #009e73; stroke-width: 2; }
  .link.miss { stroke: #d55e00; stroke-width: 2; stroke-dasharray: 4 3; }
  span.hit { color: color-mix(in oklab, #009e73 60%, currentColor); }
  span.miss { color: color-mix(in oklab, #d55e00 65%, currentColor); }
  .wrong { stroke: currentColor; stroke-width: 1.2; opacity: 0.7; }
  .area { opacity: 0.45; }

  /* Bars that can be dragged */
  .bars {
    display: grid;
    grid-auto-flow: column;
    grid-auto-columns: 1fr;
    gap: 0.6em;
    text-align: center;
    padding-top: 1.3em;
  }
  .track { position: relative; height: 8.5em; background: var(--wash); border-radius: 4px; }
  .track:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
  .track input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    writing-mode: vertical-lr;
    direction: rtl;
    pointer-events: none;
  }
  .bars .track { cursor: ns-resize; user-select: none; }
  /* A finger drags a bar by its top. Anywhere else, it scrolls the page. */
  .grip { position: absolute; inset: -1.2em 0 auto; height: 2.4em; touch-action: none; }
  .fill {
    background: var(--colour);
    position: absolute;
    inset: auto 0 0;
    border-top: 3px solid currentColor;
    border-radius: 3px 3px 0 0;
  }
  .fill small { position: absolute; inset: auto 0 100%; padding-bottom: 3px; }

  /* Bars of scores */
  .meters caption { text-align: left; font-weight: 700; }
  .meters :is(th, td) { border: 0; padding: 0.2em 0.6em 0.2em 0; font-weight: 400; white-space: nowrap; }
  .meters td:not(.number) { width: 100%; }
  .meter { height: 1em; border-radius: 2px; background: var(--bar); }
  .meter.dimmed, .split { background: color-mix(in srgb, currentColor 25%, transparent); }
  .split { border-radius: 2px; }

  /* Tables of terms */
  :is(.terms, .steps) :is(th, td) { padding: 0.2em 0.35em; font-weight: 400; }
  .terms, .steps { font-size: 0.92em; }
  .steps { table-layout: fixed; }
  .steps thead th:first-child { width: 1.6em; }
  .term { display: block; }
  .fraction {
    display: inline-grid;
    vertical-align: middle;
    text-align: center;
    font-size: 0.85em;
    line-height: 1.35;
  }
  .fraction .hit { border-top: 1px solid var(--muted); }

  /* A forest's draws */
  .draws { display: grid; grid-template-columns: repeat(20, 1fr); gap: 3px 2px; margin-block: 0.5em; }
  .draws i { aspect-ratio: 1; border-radius: 2px; background: var(--wash); }
  .draws .drawn { background: color-mix(in srgb, currentColor 38%, transparent); }
  .draws .useful { background: var(--tint); box-shadow: inset 0 0 0 1px var(--bar); }
  .draws .useful.drawn { background: var(--bar); }
`;
