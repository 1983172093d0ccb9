"""Write tables whose relevant columns are known: python truth_tables.py DIR [FIRST_SEED] [REPEATS].

The target is `y`. DIR/truth.json maps each file to its relevant columns; the rest are noise.
A ranking's score on a file is the share of relevant columns among its top k, k being their number.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

Rng = np.random.Generator
Case = tuple[pd.DataFrame, np.ndarray, int]  # features, target, how many leading columns matter


def normal(rng: Rng, rows: int, columns: int) -> pd.DataFrame:
    return pd.DataFrame(rng.normal(size=(rows, columns)))


def coin(rng: Rng, log_odds: pd.Series) -> np.ndarray:
    return np.where(rng.logistic(size=len(log_odds)) < log_odds, "yes", "no")


def labels(rng: Rng, rows: int, levels: int) -> np.ndarray:
    return np.char.add("v", rng.integers(levels, size=rows).astype(str))


def weak_linear(rng: Rng) -> Case:
    x = normal(rng, 1000, 100)
    return x, coin(rng, 0.3 * x.iloc[:, :5].sum(axis=1)), 5


def curved(rng: Rng) -> Case:
    x = normal(rng, 1000, 50)
    return x, (0.5 * x[0] ** 2 + np.cos(3 * x[1]) + abs(x[2]) + rng.normal(size=1000)).to_numpy(), 3


def numeric_xor(rng: Rng) -> Case:
    x = normal(rng, 1000, 100)
    return x, coin(rng, 1.5 * x[0] * x[1]), 2


def genotype_xor(rng: Rng) -> Case:
    x = pd.DataFrame(rng.binomial(2, 0.5, (1500, 300)))
    return x, coin(rng, 1.6 * ((x[0] + x[1]) % 2) - 0.8), 2


def many_levels(rng: Rng) -> Case:
    x = pd.DataFrame(rng.integers(2, size=(800, 3)))
    for i, levels in enumerate([2, 3, 5, 10, 20, 50, 100, 200, 400, 10**9]):
        x[3 + i] = labels(rng, 800, levels)
    return x, coin(rng, 0.7 * (x[0] + x[1] + x[2] - 1.5)), 3


def rare_class(rng: Rng) -> Case:
    x = normal(rng, 5000, 40)
    return x, coin(rng, 0.55 * x.iloc[:, :4].sum(axis=1) - 4.5), 4


def informative_missing(rng: Rng) -> Case:
    x = normal(rng, 1500, 30)
    missing = rng.random(x.shape) < 0.25
    return x.mask(missing), coin(rng, 0.5 * x[0] + 0.9 * missing[:, 1] + 0.9 * missing[:, 2] - 0.4), 3


def heavy_tails(rng: Rng) -> Case:
    x = pd.DataFrame(rng.standard_cauchy((800, 40)))
    return x, (np.tanh(x.iloc[:, :4]).sum(axis=1) + rng.standard_t(1.5, 800)).to_numpy(), 4


def spread_only(rng: Rng) -> Case:
    x = normal(rng, 1500, 40)
    return x, (np.exp(0.35 * (x[0] + x[1])) * rng.normal(size=1500)).to_numpy(), 2


def few_rows(rng: Rng) -> Case:
    x, y = normal(rng, 100, 2000), np.arange(100) % 2
    x.iloc[:, :10] += 0.9 * y[:, None]
    return x, np.where(y, "yes", "no"), 10


def friedman(rng: Rng) -> Case:
    x = pd.DataFrame(rng.random((500, 50)))
    y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]
    return x, (y + rng.normal(size=500)).to_numpy(), 5


def mixed_kinds(rng: Rng) -> Case:
    x = normal(rng, 2000, 30)
    for i, levels in [(0, 6), (1, 2), *((20 + i, 2 + 7 * i) for i in range(10))]:
        x[i] = labels(rng, 2000, levels)
    sign = np.where(x[1] == "v0", 1, -1)
    return x, coin(rng, 0.8 * x[0].isin(["v1", "v4"]) + 0.7 * sign * x[2] + 0.3 * x[3]), 4


def several_classes(rng: Rng) -> Case:
    x = normal(rng, 1200, 60)
    scores = np.column_stack([0.5 * x[0], 0.5 * x[1], 0.4 * x[2] ** 2, -0.5 * x[3], np.zeros(1200)])
    return x, np.char.add("class", (scores + rng.gumbel(size=scores.shape)).argmax(axis=1).astype(str)), 4


def rounded(rng: Rng) -> Case:
    x = (normal(rng, 1000, 60) * rng.choice([0.4, 1, 3, 30], 60)).round()
    return x, coin(rng, 0.35 * (x.iloc[:, :4] / x.iloc[:, :4].std()).sum(axis=1)), 4


def zero_inflated(rng: Rng) -> Case:
    x = np.exp(normal(rng, 2000, 50)) * (rng.random((2000, 50)) < rng.uniform(0.05, 0.4, 50))
    signal = 0.6 * np.log1p(x.iloc[:, :4]).sum(axis=1) + rng.normal(size=2000)
    return x, np.maximum(signal - 0.5, 0).to_numpy(), 4


def dates(rng: Rng) -> Case:
    days = rng.integers(730, size=(1200, 20))
    x = pd.DataFrame((np.datetime64("2020-01-01") + days).astype(str))
    return x, 0.0008 * days[:, 0] + 0.4 * np.sin(2 * np.pi * days[:, 1] / 365) + rng.normal(size=1200), 2


def duplicated_rows(rng: Rng) -> Case:
    x = normal(rng, 500, 40)
    for i in range(30, 40):
        x[i] = labels(rng, 500, 15 * (i - 29))
    y, rows = coin(rng, 0.5 * x.iloc[:, :4].sum(axis=1)), rng.integers(500, size=3000)
    return x.iloc[rows].reset_index(drop=True), y[rows], 4


def tied_target(rng: Rng) -> Case:
    x = normal(rng, 1200, 60)
    return x, rng.poisson(np.exp(1.2 + 0.12 * x[0] + 0.1 * x[1] ** 2 + 0.25 * x[2] * x[3])), 4


def small_difference(rng: Rng) -> Case:
    x = normal(rng, 1500, 40)
    x[1] = 0.9 * x[0] + 0.436 * x[1]
    return x, coin(rng, 3 * (x[0] - x[1])), 2


CASES: list[Callable[[Rng], Case]] = [
    weak_linear, curved, numeric_xor, genotype_xor, many_levels, rare_class,
    informative_missing, heavy_tails, spread_only, few_rows, friedman, mixed_kinds,
    several_classes, rounded, zero_inflated, dates, duplicated_rows, tied_target, small_difference,
]  # fmt: skip


def write(cases: list[Callable[[Rng], Case]], folder: Path, seeds: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    truth = {}
    for case in cases:
        for seed in seeds:
            rng = np.random.default_rng(seed)
            x, y, relevant = case(rng)
            x.columns = names = [f"c{i}" for i in rng.permutation(x.shape[1])]
            file = f"{case.__name__}-{seed}.csv"
            x[sorted(names)].assign(y=y).round(5).to_csv(folder / file, index=False)
            truth[file] = names[:relevant]
    (folder / "truth.json").write_text(json.dumps(truth, indent=1))


if __name__ == "__main__":
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    write(CASES, Path(sys.argv[1]), range(first, first + (int(sys.argv[3]) if len(sys.argv) > 3 else 5)))
