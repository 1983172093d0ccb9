// What the engine has computed for the request.

import { rankedFeatures } from "../../../format.js";
import type { Curve, Explanation, Relation, Report } from "../../../index.js";

/** What depends on the target and the settings, and so is dropped when they change. */
export interface Results {
  report?: Report;
  /** Set while the report still lacks its short list or its slow metrics. */
  partial?: boolean;
  /** By the column's name. */
  explanations: Map<string, Explanation>;
  relations?: Relation[];
  curve?: Curve;
  /** A report by the method that the user chose. Without one, the selection of `report` stands. */
  selection?: Report;
}

/** How many of the best columns are compared in pairs. More would not fit a phone's screen. */
const RELATED_COLUMNS = 10;

export function noResults(): Results {
  return { explanations: new Map() };
}

/** The names of the columns whose relations are shown. */
export function relatedColumns(report: Report): string[] {
  return rankedFeatures(report)
    .slice(0, RELATED_COLUMNS)
    .map(({ name }) => name);
}
