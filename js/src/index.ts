export {
  type Binning,
  conditionalEntropy,
  entropy,
  klDivergence,
  metrics,
  mutualInformation,
  pearson,
} from "./api/arrays.js";
export { evidenceCsv, scoresCsv } from "./api/scores.js";
export { SNIPPETS, type SnippetId, snippet } from "./api/snippets/index.js";
export type { Source } from "./api/source.js";
export { type Options, open, rank, type Table } from "./api/table.js";
export { ImportancesError } from "./error.js";
export type { Value } from "./formats/columns.js";
export type { Progress } from "./runtime/engine.js";
export type { Locations } from "./runtime/platform/platform.js";
export { configure } from "./runtime/pool.js";
export type {
  ByValue,
  Change,
  Curve,
  Dependence,
  Description,
  Effect,
  EvidenceRow,
  Explained,
  Explanation,
  Feature,
  Grid,
  Kind,
  Level,
  Line,
  Metric,
  Note,
  Part,
  Point,
  Relation,
  Remedy,
  Report,
  Settings,
  Summary,
  Target,
  Verdict,
} from "./types.gen.js";
