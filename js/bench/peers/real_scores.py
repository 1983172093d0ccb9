"""Prints how much of a table's held-out skill each ranking's first columns keep: real_scores.py FOLDER NODE SEED...

A ranking sees only the training rows. A random forest on its first columns is then scored on other rows, by R² (of the
class indicators, for classes). A figure is the sum of those scores over the sum that all columns reach.
"""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_selection import mutual_info_classif, mutual_info_regression

SIZES = (3, 5, 10)
MOST_ROWS = 3000
Order = list[int]


def encode(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Gives labels as codes, and a missing number as a value below all others. Also says which columns are labels."""
    is_label = np.array([not pd.api.types.is_numeric_dtype(table[name]) for name in table])
    columns = [
        pd.factorize(table[name], sort=True)[0] if label else table[name].fillna(table[name].min() - 1)
        for name, label in zip(table, is_label)
    ]
    return np.column_stack(columns).astype(float), is_label


def peer_orders(x: np.ndarray, is_label: np.ndarray, y: np.ndarray) -> dict[str, Order]:
    width = y.shape[1]
    flat = y.argmax(1) if width > 1 else y[:, 0]
    objective = {1: "l2", 2: "binary"}.get(width, "multiclass")
    settings = {"objective": objective, "num_class": width if width > 2 else 1, "verbose": -1}
    model = lightgbm.train(settings, lightgbm.Dataset(x, flat, categorical_feature=np.flatnonzero(is_label).tolist()))
    information = mutual_info_classif if width > 1 else mutual_info_regression
    forest = RandomForestRegressor(max_features="sqrt", random_state=0, n_jobs=-1).fit(x, y.squeeze())
    contributions = np.abs(model.predict(x[:300], pred_contrib=True)).reshape(-1, x.shape[1] + 1)
    scores = {
        "scikit-learn MI": information(x, flat, discrete_features=is_label, random_state=0),
        "Random forest": forest.feature_importances_,
        "LightGBM, by gain": model.feature_importance("gain"),
        "LightGBM, by SHAP": contributions.mean(0)[:-1],
    }
    return {name: list(np.argsort(-score, kind="stable")) for name, score in scores.items()}


def our_orders(table: pd.DataFrame, node: str) -> tuple[Order, Order]:
    """Gives the ranking and the short list."""
    command = [node, "dist/cli.js", "-", "--target", "y", "--metrics", "importance", "--json"]
    report = json.loads(subprocess.check_output(command, input=table.to_csv(index=False).encode()))
    place = list(table.columns).index
    return [place(feature["name"]) for feature in report["features"]], [place(name) for name in report["selection"]]


def judge(file: Path, node: str, seed: int) -> dict[str, list[float]]:
    table = pd.read_csv(file).dropna(subset="y").sample(frac=1, random_state=seed)
    train = min(int(0.7 * len(table)), MOST_ROWS)
    table = table[: train + MOST_ROWS]
    if pd.api.types.is_numeric_dtype(table.y):
        y = table.y.clip(*table.y.quantile([0.005, 0.995])).to_numpy(float)[:, None]
    else:
        y = pd.get_dummies(table.y).to_numpy(float)
    x, is_label = encode(table.drop(columns="y"))

    @cache
    def skill(columns: frozenset[int]) -> float:
        if not columns:
            return 0.0
        part = x[:, sorted(columns)]
        forest = RandomForestRegressor(60, min_samples_leaf=5, max_features=0.5, random_state=0, n_jobs=-1)
        guesses = forest.fit(part[:train], y[:train].squeeze()).predict(part[train:]).reshape(y[train:].shape)
        return 1 - ((guesses - y[train:]) ** 2).sum() / ((y[train:] - y[:train].mean(0)) ** 2).sum()

    ranked, listed = our_orders(table[:train], node)
    orders = peer_orders(x[:train], is_label, y[:train])
    orders |= {"Importance": ranked, "The short list, then importance": list(dict.fromkeys(listed + ranked))}
    scores = {name: [skill(frozenset(order[:size])) for size in SIZES] for name, order in orders.items()}
    whole = skill(frozenset(range(x.shape[1])))
    return scores | {"list": [skill(frozenset(listed))], "length": [len(listed) / x.shape[1]], "all": [whole]}


if __name__ == "__main__":
    runs = [judge(file, sys.argv[2], int(seed)) for file in sorted(Path(sys.argv[1]).glob("*.csv")) for seed in sys.argv[3:]]
    means = {name: np.mean([run[name] for run in runs], axis=0) for name in runs[0]}
    whole, whole_list, length = means.pop("all"), means.pop("list"), means.pop("length")
    print("| Order | First 3 | First 5 | First 10 | Mean |\n| --- | --- | --- | --- | --- |")
    for name, values in means.items():
        print("|", name, "|", " | ".join(f"{share:.3f}" for share in [*values / whole, np.mean(values / whole)]), "|")
    print(f"\nThe whole short list has {length[0]:.0%} of the columns, and keeps {(whole_list / whole)[0]:.3f}.")
