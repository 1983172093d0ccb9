// The snippets for Python.

import type { Report } from "../../types.gen.js";
import { type Column, type Field, hasClasses, hasDates, quote, targetKind } from "./parts.js";

const PREAMBLE = `# df is your table as a pandas DataFrame, with its original column names and NaN for missing values.
import numpy as np
import pandas as pd`;

const XGBOOST_CLASSES = `y, classes = pd.factorize(y, sort=True)
params = {"objective": "multi:softprob", "num_class": len(classes)}`;

const XGBOOST_NUMBERS = 'params = {"objective": "reg:squarederror"}';

export function sklearn(report: Report, columns: Column[]): string {
  const model = hasClasses(report) ? "KNeighborsClassifier" : "KNeighborsRegressor";
  const weighted = columns.filter(({ value }) => value > 0);
  const selection = report.selection ?? [];
  const ifNone = selection.length > 0 ? "" : " (there are none)";
  const selectionLines = selection.map((name) => `\n    ${quote(name)},`);
  return `${PREAMBLE}
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.neighbors import ${model}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

${prepareTable(report, weighted, "weight")}

# Keep the chosen columns${ifNone} and the target.
selection = [${selectionLines.join("")}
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

export function xgboost(report: Report, columns: Column[]): string {
  const objective = hasClasses(report) ? XGBOOST_CLASSES : XGBOOST_NUMBERS;
  return `${PREAMBLE}
import xgboost as xgb

${prepareTable(report, columns, "probability")}

# The columns go by position, since XGBoost refuses some characters in names.
X = X.astype({i: "category" for i, (_, kind, _) in enumerate(columns) if kind == "categorical"})
${objective}
data = xgb.DMatrix(X, y, feature_weights=[p for _, _, p in columns], enable_categorical=True)
# feature_weights acts only where columns are sampled.
model = xgb.train({**params, "colsample_bynode": 0.3, "tree_method": "hist"}, data, num_boost_round=100)
`;
}

/** Python that defines `columns`, the features `X` (named by position) and the target `y`. */
function prepareTable(report: Report, columns: Column[], field: Field): string {
  const columnLines = columns.map(({ name, kind, value }) => `    (${quote(name)}, "${kind}", ${value}),`);
  const dateBranch = hasDates(report, columns) ? convertDates(report.settings.dates) : "";
  const isKnown = hasClasses(report) ? 'y != ""' : "y.notna()";
  return `target = ${quote(report.target.name)}
columns = [  # name, kind, ${field}
${columnLines.join("\n")}
]

def convert(values, kind):
    if kind == "categorical":
        return values.astype("string").fillna("").str.strip().astype(object)${dateBranch}
    return pd.to_numeric(values, errors="coerce").astype(float).replace([np.inf, -np.inf], np.nan)

rows = df.reset_index(drop=True)
y = convert(rows[target], "${targetKind(report)}")
y = y[${isKnown}]
X = pd.DataFrame({i: convert(rows[name], kind) for i, (name, kind, _) in enumerate(columns)}).loc[y.index]`;
}

/** The branch of `convert` that turns dates into seconds. */
function convertDates(order: string | undefined): string {
  return `
    if kind == "date":
        iso = pd.to_datetime(values, format="ISO8601", errors="coerce", utc=True)
        other = pd.to_datetime(values[iso.isna()], format="mixed", errors="coerce", utc=True${orderArgument(order)})
        epoch = pd.Timestamp(0, tz="UTC")
        return (iso - epoch).dt.total_seconds().fillna((other - epoch).dt.total_seconds())`;
}

/** pandas takes the month first unless it is told otherwise. */
function orderArgument(order: string | undefined): string {
  if (order === "dmy") return ", dayfirst=True";
  if (order === "ymd") return ", yearfirst=True";
  return "";
}
