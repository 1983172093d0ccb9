"""Print held-out kNN accuracy, unweighted and weighted, a line a table: python uses_neighbours.py STEM..."""

import sys

import pandas as pd
from sklearn.neighbors import KNeighborsClassifier


def accuracies(stem: str) -> list[float]:
    train, test, scores = (pd.read_csv(f"{stem}-{part}.csv") for part in ("train", "test", "scores"))
    x, held_out = train[scores["name"]].to_numpy(), test[scores["name"]].to_numpy()
    model = KNeighborsClassifier(n_neighbors=10, metric="manhattan")
    scales = [weights / (x.max(0) - x.min(0)) for weights in (1, scores["weight"].to_numpy())]
    return [model.fit(x * scale, train["y"]).score(held_out * scale, test["y"]) for scale in scales]


if __name__ == "__main__":
    for stem in sys.argv[1:]:
        print(*accuracies(stem))
