// Defines <importances-chart>, <importances-explorer> and <importances-lesson>.

import type { ChartElement, ExplorerElement, LessonElement } from "./types.js";
import { awaitCode, showUnloaded } from "./unloaded.js";

export type * from "./types.js";

declare global {
  interface HTMLElementTagNameMap {
    "importances-chart": ChartElement;
    "importances-explorer": ExplorerElement;
    "importances-lesson": LessonElement;
  }
}

async function define(): Promise<void> {
  let notices: HTMLElement[] = [];
  try {
    await awaitCode(import("./define.js"), () => {
      notices = showUnloaded();
    });
  } catch (error) {
    showUnloaded();
    throw error;
  }
  for (const notice of notices) notice.remove();
}

// Their classes need a DOM, which a server that renders pages does not have.
if (typeof customElements !== "undefined") void define();
