import { css } from "lit";

/** For the figures on correlation and on dependent rows. */
export const courseStyle = css`
  /* A bar that grows from zero, to the left or to the right */
  .signed { position: relative; height: 1em; border-inline: 1px solid var(--line); background: var(--wash); }
  .signed .meter { position: absolute; border-radius: 0; }
  .signed::after { content: ""; position: absolute; inset: -3px auto -3px 50%; border-left: 1px solid currentColor; }

  /* Plots of a thousand rows */
  .rows-plot { width: 100%; max-width: 26em; margin-inline: auto; border-radius: var(--radius); background: var(--wash); }
  .rows-plot text { font-size: 11px; }
  .rows-plot path { fill: none; stroke: var(--colour); stroke-linecap: round; stroke-linejoin: round; }
  .specks { stroke-width: 2.5; }
  .series-line { stroke-width: 0.6; }
  .series-line.heavy { stroke-width: 2; }
`;
