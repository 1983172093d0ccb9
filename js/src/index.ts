export {
  type Binning,
  conditionalEntropy,
  entropy,
  klDivergence,
  metrics,
  mutualInformation,
  pearson,
} from "./api/arrays.js";
export { SNIPPETS, type SnippetId, scoresCsv, snippet } from "./api/handover.js";
export type { Source, Value } from "./api/source.js";
export { type Options, open, rank, type Table } from "./api/table.js";
export { ImportancesError } from "./error.js";
export type { Progress } from "./runtime/engine.js";
export type { Locations } from "./runtime/platform/platform.js";
export { configure } from "./runtime/pool.js";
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
