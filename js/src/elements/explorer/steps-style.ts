import { css } from "lit";

/** For named controls, applied remedies and the choice of columns. */
export const stepsStyle = css`
  .named { display: contents; }
  .notes.applied li { flex-wrap: nowrap; padding-block: 0.25em; }
  .notes.applied details { flex: 1; min-width: 0; }
  .leak-mark { color: inherit; font-weight: 600; border-bottom: 2px solid var(--warm); }
  /* About as tall as the step that it stands in for, so that the page does not jump. */
  .awaited { min-height: 36em; align-content: start; }
`;
