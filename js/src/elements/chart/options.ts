// From a chart's attributes to the options of a ranking.

import { ImportancesError, messageOf } from "../../error.js";
import type { Options } from "../../index.js";
import { splitAtCommas } from "../controls.js";
import type { ChartElement } from "../types.js";

export type RankOptions = Options & { target: string };

const EXAMPLE = `Write it like this: options='{"encoding": "windows-1252"}'.`;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const message = `The attribute options is not valid JSON (${messageOf(cause)}). ${EXAMPLE}`;
    throw new ImportancesError("bad-option", message, { cause });
  }
}

/** The property is text if its attribute could not be parsed, and null once that has been removed. */
function givenOptions(property: unknown): Options {
  const options = typeof property === "string" ? parse(property) : (property ?? {});
  if (typeof options === "object" && !Array.isArray(options)) return options ?? {};
  throw new ImportancesError("bad-option", `The options must be an object. ${EXAMPLE}`);
}

/** An attribute wins over the option of the same meaning, but the two lists of columns to leave out both count. */
export function optionsOf(chart: ChartElement, signal: AbortSignal): RankOptions {
  const options = givenOptions(chart.options);
  const metric = chart.metric || "importance";
  const isMetricChosen = chart.hasAttribute("metric") || metric !== "importance";
  return {
    ...options,
    metrics: isMetricChosen ? [metric] : (options.metrics ?? [metric]),
    exclude: [...new Set(splitAtCommas(chart.exclude ?? "").concat(options.exclude ?? []))],
    target: chart.target || options.target || "",
    signal,
  };
}
