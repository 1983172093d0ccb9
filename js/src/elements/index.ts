// Defines <importances-chart>, <importances-explorer> and <importances-lesson>.

import type { ChartElement, ExplorerElement, LessonElement } from "./types.js";

export type * from "./types.js";

declare global {
  interface HTMLElementTagNameMap {
    "importances-chart": ChartElement;
    "importances-explorer": ExplorerElement;
    "importances-lesson": LessonElement;
  }
}

// Their classes need a DOM, which a server that renders pages does not have.
if (typeof customElements !== "undefined") void import("./define.js");
