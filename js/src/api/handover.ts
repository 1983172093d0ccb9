// Hands a report over to other tools: its scores as CSV, and code that applies them.

import type { Feature, Kind, Report } from "../types.gen.js";

type Cell = string | number | boolean | null | undefined;

/** How a spreadsheet formula starts, in full-width characters too (OWASP, "CSV Injection"). */
const FORMULA = /^(?:[\t\r\n]|[\s\p{C}]*[=+\-@＝＋－＠])/u;

function csvCell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = FORMULA.test(value) ? `'${value}` : value;
  return /^\w*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

/** The scores at full precision, one row a column. Text that would be a formula gets an apostrophe in front. */
export function scoresCsv(report: Report): string {
  const selected = new Set(report.selection);
  const fields: Record<string, (feature: Feature) => Cell> = {
    name: (feature) => feature.name,
    kind: (feature) => feature.kind,
    missing: (feature) => feature.missing,
    importance: (feature) => feature.importance,
    interval_low: (feature) => feature.interval?.[0],
    interval_high: (feature) => feature.interval?.[1],
    p: (feature) => feature.p,
    q: (feature) => feature.q,
    partner: (feature) => feature.partner,
    verdict: (feature) => feature.verdict?.code ?? feature.aside,
    weight: (feature) => feature.weight,
    probability: (feature) => feature.probability,
    penalty: (feature) => feature.penalty,
    selected: (feature) => selected.has(feature.name),
  };
  for (const { id } of report.metrics) fields[id] ??= (feature) => feature.scores[id];
  const readers = Object.values(fields);
  const rows = [Object.keys(fields), ...report.features.map((feature) => readers.map((read) => read(feature)))];
  return rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
}

export const SNIPPETS = {
  sklearn: { title: "pandas and scikit-learn", language: "python" },
  glmnet: { title: "glmnet", language: "r" },
  ranger: { title: "ranger", language: "r" },
  xgboost: { title: "XGBoost", language: "python" },
} as const;

export type SnippetId = keyof typeof SNIPPETS;

/** A column with the one number that a snippet applies. */
interface Column {
  name: string;
  kind: Kind;
  value: number;
}

/** A string literal for Python and R alike. Whatever is invisible or could end a line is escaped. */
function quote(text: string): string {
  const escaped = text.replace(/["\\]/g, "\\$&").replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    if (character === "\n") return "\\n";
    return `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, "0")}`;
  });
  return `"${escaped}"`;
}

function hasClasses({ target }: Report): boolean {
  return target.kind === "categorical" || target.positive !== undefined;
}

/** Python that defines `columns`, the features `X` (named by position) and the target `y`. */
function pythonTable(report: Report, columns: Column[], meaning: string): string {
  const { target, settings } = report;
  const order = settings.dates === "dmy" ? ", dayfirst=True" : settings.dates === "ymd" ? ", yearfirst=True" : "";
  const dates = `
    if kind == "date":
        iso = pd.to_datetime(values, format="ISO8601", errors="coerce", utc=True)
        other = pd.to_datetime(values[iso.isna()], format="mixed", errors="coerce", utc=True${order})
        epoch = pd.Timestamp(0, tz="UTC")
        return (iso - epoch).dt.total_seconds().fillna((other - epoch).dt.total_seconds())`;
  return `target = ${quote(target.name)}
columns = [  # name, kind, ${meaning}
${columns.map(({ name, kind, value }) => `    (${quote(name)}, "${kind}", ${value}),`).join("\n")}
]

def convert(values, kind):
    if kind == "categorical":
        return values.astype("string").fillna("").str.strip().astype(object)${[target, ...columns].some(({ kind }) => kind === "date") ? dates : ""}
    return pd.to_numeric(values, errors="coerce").astype(float).replace([np.inf, -np.inf], np.nan)

rows = df.reset_index(drop=True)
y = convert(rows[target], "${hasClasses(report) ? "categorical" : target.kind}")
y = y[${hasClasses(report) ? 'y != ""' : "y.notna()"}]
X = pd.DataFrame({i: convert(rows[name], kind) for i, (name, kind, _) in enumerate(columns)}).loc[y.index]`;
}

const PYTHON_START = `# df is your table as a pandas DataFrame, with its original column names and NaN for gaps.
import numpy as np
import pandas as pd`;

function sklearn(report: Report, columns: Column[]): string {
  const model = hasClasses(report) ? "KNeighborsClassifier" : "KNeighborsRegressor";
  const weighted = columns.filter(({ value }) => value > 0);
  return `${PYTHON_START}
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.neighbors import ${model}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

${pythonTable(report, weighted, "weight")}

# Keep the chosen columns${report.selection?.length ? "" : " (there are none)"} and the target.
selection = [${(report.selection ?? []).map((name) => `\n    ${quote(name)},`).join("")}
]
chosen = df[[*selection, target]]

# Weighted nearest neighbours. Unequal labels differ in two one-hot columns, so each takes half the weight.
numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), MinMaxScaler())
labels = OneHotEncoder(handle_unknown="ignore")
steps, weights = [], {}
for i, (_, kind, weight) in enumerate(columns):
    steps.append((str(i), labels if kind == "categorical" else numbers, [i]))
    weights[str(i)] = weight / 2 if kind == "categorical" else weight
model = make_pipeline(
    ColumnTransformer(steps, transformer_weights=weights),
    ${model}(n_neighbors=min(10, len(y)), metric="manhattan"),
).fit(X, y)
`;
}

function xgboost(report: Report, columns: Column[]): string {
  const objective = hasClasses(report)
    ? `y, classes = pd.factorize(y, sort=True)
params = {"objective": "multi:softprob", "num_class": len(classes)}`
    : 'params = {"objective": "reg:squarederror"}';
  return `${PYTHON_START}
import xgboost as xgb

${pythonTable(report, columns, "probability")}

# The columns go by position, since XGBoost refuses some characters in names.
X = X.astype({i: "category" for i, (_, kind, _) in enumerate(columns) if kind == "categorical"})
${objective}
data = xgb.DMatrix(X, y, feature_weights=[p for _, _, p in columns], enable_categorical=True)
# feature_weights acts only where columns are sampled.
model = xgb.train({**params, "colsample_bynode": 0.3, "tree_method": "hist"}, data, num_boost_round=100)
`;
}

/** R that defines `columns`, the features `x` (named by position) and the target `y`. */
function rTable(report: Report, columns: Column[], meaning: string): string {
  const { target, settings } = report;
  const [short, long] =
    settings.dates === "ymd"
      ? ["%y-%m-%d", "%Y-%m-%d"]
      : settings.dates === "dmy"
        ? ["%d-%m-%y", "%d-%m-%Y"]
        : ["%m-%d-%y", "%m-%d-%Y"];
  const dates = `
  if (kind == "date") {
    text <- sub("T", " ", gsub("[/.]", "-", text))
    day <- ifelse(grepl("^[0-9]{4}", text), "%Y-%m-%d", ifelse(grepl("[0-9]{4}", text), "${long}", "${short}"))
    time <- ifelse(grepl(":.*:", text), " %H:%M:%S", ifelse(grepl(":", text), " %H:%M", ""))
    return(as.numeric(as.POSIXct(text, format = paste0(day, time), tz = "UTC")))
  }`;
  return `target <- ${quote(target.name)}
columns <- list(
${columns.map(({ name, kind, value }) => `  list(name = ${quote(name)}, kind = "${kind}", ${meaning} = ${value})`).join(",\n")}
)

convert <- function(values, kind) {
  text <- ifelse(is.na(values), "", trimws(as.character(values)))
  if (kind == "categorical") return(factor(text))${[target, ...columns].some(({ kind }) => kind === "date") ? dates : ""}
  numbers <- suppressWarnings(as.numeric(text))
  replace(numbers, !is.finite(numbers), NA)
}

y <- convert(df[[target]], "${hasClasses(report) ? "categorical" : target.kind}")
known <- ${hasClasses(report) ? 'y != ""' : "!is.na(y)"}
y <- ${hasClasses(report) ? "droplevels(y[known])" : "y[known]"}
x <- lapply(columns, function(column) convert(df[[column$name]][known], column$kind))
names(x) <- paste0("x", seq_along(x))`;
}

const R_START =
  "# df is your table as a data frame, with its original column names (check.names = FALSE) and NA for gaps.";

function glmnet(report: Report, columns: Column[]): string {
  const fit = hasClasses(report)
    ? `common <- y %in% names(which(table(y) > 1)) # glmnet refuses a class of one row
x <- x[common, ]
y <- droplevels(y[common])
model <- glmnet(x, y, family = if (nlevels(y) > 2) "multinomial" else "binomial", penalty.factor = penalty)`
    : 'model <- glmnet(x, y, family = "gaussian", penalty.factor = penalty)';
  return `${R_START}
library(glmnet)

${rTable(report, columns, "penalty")}

# Each label becomes an indicator with its column's penalty. A missing number becomes the median.
blocks <- lapply(x, function(values) {
  if (is.factor(values)) return(outer(as.integer(values), seq_len(nlevels(values)), "==") + 0)
  values[is.na(values)] <- if (all(is.na(values))) 0 else median(values, na.rm = TRUE)
  cbind(values)
})
widths <- sapply(blocks, ncol)
penalty <- rep(sapply(columns, function(column) column$penalty), widths)
x <- do.call(cbind, blocks)
colnames(x) <- make.unique(rep(sapply(columns, function(column) column$name), widths))${
    columns.length === 1 ? "\nx <- cbind(x, 0) # glmnet needs two columns\npenalty <- c(penalty, 1)" : ""
  }
${fit}
`;
}

function ranger(report: Report, columns: Column[]): string {
  return `${R_START}
library(ranger) # 0.17 or later, if there are gaps

${rTable(report, columns, "probability")}

model <- ranger(
  x = as.data.frame(x), y = y, respect.unordered.factors = "order",
  split.select.weights = sapply(columns, function(column) column$probability)
)
`;
}

const WRITERS = {
  sklearn: { field: "weight", write: sklearn },
  glmnet: { field: "penalty", write: glmnet },
  ranger: { field: "probability", write: ranger },
  xgboost: { field: "probability", write: xgboost },
} as const;

/** Code that fits a `model` to the user's data frame `df` with the report's weights, penalties or probabilities. */
export function snippet(report: Report, id: SnippetId): string {
  if (!Object.hasOwn(WRITERS, id)) {
    throw new RangeError(`There is no snippet "${id}". Choose from ${Object.keys(WRITERS).join(", ")}.`);
  }
  const { field, write } = WRITERS[id];
  const columns = report.features.flatMap(({ name, kind, [field]: value }) =>
    typeof value === "number" ? [{ name, kind, value }] : [],
  );
  return columns.length > 0 ? write(report, columns) : `# No column has a ${field}, so there is nothing to apply.\n`;
}
