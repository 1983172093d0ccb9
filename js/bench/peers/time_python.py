"""Time one job of a Python peer on all cores: python time_python.py JOB FILE

Prints JSON: `seconds`, the best of five runs (or of as many as start within 5 s), and `answer`, one number
for each feature column.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.feature_selection import mutual_info_classif, mutual_info_regression, r_regression

Job = Callable[[], object]


def split(path: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    table = pd.read_csv(path)
    label, amount = pd.factorize(table.pop("label"))[0], table.pop("amount").to_numpy()
    return table.to_numpy(float), label, amount


def pandas_read(path: Path) -> Job:
    return lambda: pd.read_csv(path).shape


def pandas_read_excel(path: Path) -> Job:
    return lambda: pd.read_excel(path).shape


def numba_relieff(path: Path) -> Job:
    from relieff import relieff

    x, label, _ = split(path)
    scaled = np.ascontiguousarray((x - x.min(0)) / np.ptp(x, 0), np.float32)
    relieff(scaled[:50], label[:50], False)  # compiling is not timed
    return lambda: relieff(scaled, label, path.stem == "snp")


def polars_read(path: Path) -> Job:
    import polars

    return lambda: polars.read_csv(path).shape


def sklearn_label(path: Path) -> Job:
    x, label, _ = split(path)
    return lambda: mutual_info_classif(x, label, n_jobs=-1)


def sklearn_amount(path: Path) -> Job:
    x, _, amount = split(path)
    return lambda: mutual_info_regression(x, amount, n_jobs=-1)


def scipy_spearman(path: Path) -> Job:
    x, _, amount = split(path)
    return lambda: r_regression(rankdata(x, axis=0), rankdata(amount))


def pandas_sklearn(path: Path) -> Job:
    """Its answer is the best column, since the two sides measure different things."""
    return lambda: [np.argmax(mutual_info_classif(*split(path)[:2], n_jobs=-1))]


def polars_lightgbm(path: Path) -> Job:
    """One fit with the default settings. Its answer is the column with the most gain."""
    import lightgbm
    import polars

    def read_and_fit() -> list[int]:
        table = polars.read_csv(path)
        label = table["label"].rank("dense").to_numpy() - 1
        rows = lightgbm.Dataset(table.drop("label", "amount").to_numpy(), label)
        model = lightgbm.train({"objective": "binary", "verbose": -1}, rows)
        return [np.argmax(model.feature_importance("gain"))]

    return read_and_fit


if __name__ == "__main__":
    job: Job = globals()[sys.argv[1]](Path(sys.argv[2]))
    times: list[float] = []
    while len(times) < 5 and sum(times) < 5:
        start = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": min(times), "answer": np.asarray(answer, float).tolist()}))
