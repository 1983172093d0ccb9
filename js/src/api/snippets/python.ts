// The snippets for Python.

import { FOLD, HOLDOUT_COMMENT, INTRODUCTION, namesOf, PERIOD, type Plan, quote } from "./parts.js";

export function sklearn(plan: Plan): string {
  const model = plan.hasClasses ? "KNeighborsClassifier" : "KNeighborsRegressor";
  const imports = `
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.neighbors import ${model}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder`;
  const functions = `def fit(rows):
    """Weighted nearest neighbours. Missing is a label of its own, and beside a number an indicator."""
    as_number = make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True), MinMaxScaler()
    )
    as_label = OneHotEncoder(handle_unknown="ignore")
    steps, weights = [], {}
    for i, name in enumerate(weight):
        steps.append((str(i), as_label if name in labels else as_number, [name]))
        # Unequal labels differ in two one-hot columns, so each takes half the weight.
        weights[str(i)] = weight[name] / 2 if name in labels else weight[name]
    return make_pipeline(
        ColumnTransformer(steps, transformer_weights=weights),
        ${model}(n_neighbors=min(10, len(rows)), metric="manhattan"),
    ).fit(rows[columns], rows[target])


def predict(model, rows):
    return model.predict(rows[columns])`;
  return program(plan, imports, functions);
}

export function xgboost(plan: Plan): string {
  const classes = plan.hasClasses ? "\nclasses = table[target].cat.categories" : "";
  const objective = plan.hasClasses ? '"multi:softmax", "num_class": len(classes)' : '"reg:squarederror"';
  const predicted = "model.predict(xgb.DMatrix(rows[columns], enable_categorical=True))";
  const functions = `# feature_weights acts only where columns are sampled. XGBoost learns where to send missing values.
settings = {"tree_method": "hist", "max_depth": 4, "eta": 0.05, "colsample_bynode": 0.7}${classes}


def fit(rows):
    y = rows[target]${plan.hasClasses ? ".cat.codes" : ""}
    data = xgb.DMatrix(rows[columns], y, feature_weights=list(probability.values()), enable_categorical=True)
    return xgb.train({**settings, "objective": ${objective}}, data, num_boost_round=200)


def predict(model, rows):
    return ${plan.hasClasses ? `classes[${predicted}.astype(int)]` : predicted}`;
  return program(plan, "\nimport xgboost as xgb", functions);
}

export function pythonBaseline(plan: Plan): string {
  const functions = `def fit(rows):
    """No column was chosen, so the model is one guess for every row."""
    return rows[target].${plan.hasClasses ? "mode()[0]" : "mean()"}


def predict(model, rows):
    return [model] * len(rows)`;
  return program(plan, "", functions);
}

const ACCURACY = `commonest = pd.Series(actual).value_counts(normalize=True).max()
print(f"The commonest class has {commonest:.1%} of the rows.")
print(f"Held-out accuracy: {np.mean(actual == predicted):.4f}")`;

const R_SQUARED = 'print(f"Held-out R squared: {1 - np.mean((actual - predicted) ** 2) / np.var(actual):.4f}")';

/** `functions` defines fit and predict. */
function program(plan: Plan, imports: string, functions: string): string {
  const values = plan.inputs.map(({ name, value }) => `    ${quote(name)}: ${value},\n`);
  return `${INTRODUCTION}
import numpy as np
import pandas as pd${imports}

target = ${quote(plan.target)}
${plan.field} = {
${values.join("")}}
columns = list(${plan.field})
labels = [${namesOf(plan, true)}]

types = {name: "category" if name in labels else float for name in columns}
types[target] = ${plan.hasClasses ? '"category"' : "float"}
table = pd.read_csv(${quote(plan.file)}, dtype=types, keep_default_na=False, na_values=[""], low_memory=False)
table = table.dropna(subset=[target])


${functions}


${HOLDOUT_COMMENT}
judged = table.dropna(subset=["${FOLD}"])
folds = judged.filter(["${FOLD}", "${PERIOD}"]).to_numpy()
actual, predicted = [], []
for fold in np.unique(folds, axis=0):
    train = judged[(folds != fold).all(axis=1)]
    test = judged[(folds == fold).all(axis=1)]
    if len(train) > 0:
        actual.extend(test[target])
        predicted.extend(predict(fit(train), test))
actual, predicted = np.array(actual), np.array(predicted)

model = fit(table)
${plan.hasClasses ? ACCURACY : R_SQUARED}
`;
}
