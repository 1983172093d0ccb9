// Gives the lessons' style sheet the figures' heights, so that a page has its full length before any script runs.

import { join } from "node:path";
import { runnerImport } from "vite";

const PLACEHOLDER = ".lesson importances-lesson:not(:defined)::before";

const { module: layout } = await runnerImport(join(import.meta.dirname, "../js/src/elements/lesson/layout.ts"));

/** @type {import("postcss").Plugin} */
const figureHeights = {
  postcssPlugin: "figure-heights",
  OnceExit(sheet) {
    sheet.walkRules(PLACEHOLDER, (rule) => {
      const { source } = rule;
      for (const topic of Object.keys(layout.HEIGHTS)) {
        const selector = PLACEHOLDER.replace(":not", `[topic="${topic}"]:not`);
        rule
          .cloneAfter({ selector })
          .removeAll()
          .append({ prop: "height", value: layout.heightToHold(topic), source });
      }
    });
  },
};

export default { plugins: [figureHeights] };
