export {
  type Binning,
  conditionalEntropy,
  entropy,
  klDivergence,
  metrics,
  mutualInformation,
  pearson,
} from "./arrays.js";
export type { Progress } from "./engine.js";
export { ImportancesError } from "./error.js";
export { SNIPPETS, type SnippetId, scoresCsv, snippet } from "./handover.js";
export type { Locations } from "./platform/platform.js";
export { configure } from "./pool.js";
export type { Source, Value } from "./source.js";
export { type Options, open, rank, type Table } from "./table.js";
export type {
  Curve,
  Description,
  Explanation,
  Feature,
  Grid,
  Kind,
  Metric,
  Note,
  Part,
  Point,
  Relation,
  Report,
  Settings,
  Summary,
  Target,
  Verdict,
} from "./types.gen.js";
