"""Rank the known-truth tables with scikit-learn: python truth_peers.py FOLDER

Prints JSON: for each peer and file, the columns best first. Labels become codes and missing values the median, as a
first try with these tools would have it.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.feature_selection import mutual_info_classif, mutual_info_regression, r_regression


def rankings(path: Path) -> dict[str, list[str]]:
    x = pd.read_csv(path)
    y = x.pop("y")
    classes = not pd.api.types.is_numeric_dtype(y)
    y = pd.factorize(y)[0] if classes else y.to_numpy()
    discrete = np.array([not pd.api.types.is_numeric_dtype(x[name]) for name in x])
    for name in x.columns[discrete]:
        x[name] = pd.factorize(x[name], sort=True)[0]
    x = x.fillna(x.median())
    information = mutual_info_classif if classes else mutual_info_regression
    forest_type = RandomForestClassifier if classes else RandomForestRegressor
    forest = forest_type(max_features="sqrt", n_jobs=-1, random_state=0)
    scores = {
        "scikit-learn MI": information(x, y, discrete_features=discrete, random_state=0),
        "Pearson": abs(r_regression(x, y)),
        "random forest": forest.fit(x, y).feature_importances_,
    }
    return {peer: list(x.columns[np.argsort(-score)][:20]) for peer, score in scores.items()}


if __name__ == "__main__":
    print(json.dumps({path.name: rankings(path) for path in Path(sys.argv[1]).glob("*.csv")}))
