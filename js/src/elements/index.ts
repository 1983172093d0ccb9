// Defines <importances-chart>, <importances-explorer> and <importances-lesson>.

import type { Chart } from "./chart/element.js";
import type { Explorer } from "./explorer/element.js";
import type { Lesson } from "./lesson/element.js";

export type { Sample } from "./explorer/sample.js";
export type { Topic } from "./lesson/element.js";
export type { Chart, Explorer, Lesson };

declare global {
  interface HTMLElementTagNameMap {
    "importances-chart": Chart;
    "importances-explorer": Explorer;
    "importances-lesson": Lesson;
  }
}

// Their classes need a DOM, which a server that renders pages does not have.
if (typeof customElements !== "undefined") void import("./define.js");
