// Where a chart's data comes from.

import { ImportancesError } from "../../error.js";
import type { Source } from "../../index.js";
import type { ChartElement } from "../types.js";

async function download(src: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(src, { signal }).catch((cause: unknown) => {
    const advice = "If it is on another site, that site must allow it (CORS), and so must this page's policy.";
    throw new ImportancesError("unreadable", `${src} could not be fetched. ${advice}`, { cause });
  });
  if (!response.ok) {
    const message = `${src} could not be fetched: the server answered ${response.status}. Check src.`;
    throw new ImportancesError("unreadable", message);
  }
  return response.blob();
}

/** Takes the first line's indentation off every line, since CSV inside HTML is indented with the HTML. */
function dedent(text: string): string {
  const indentation = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  return text.replace(new RegExp(`^${indentation}`, "gm"), "");
}

/** The chart's `data`, or else the file at its `src`, or else its own text. */
export async function sourceOf(chart: ChartElement, signal: AbortSignal): Promise<Source> {
  if (chart.data !== undefined) return chart.data;
  if (chart.src) return download(chart.src, signal);
  const text = chart.textContent ?? "";
  if (text.trim() === "") {
    const message = "This chart has no data. Give it src, CSV text inside it, or its data property.";
    throw new ImportancesError("bad-source", message);
  }
  return dedent(text);
}
