"""Writes reference.json: small seeded tables, and what outside tools compute from them.

Usage: python make.py WEKA_JAR    (needs NumPy, SciPy, scikit-learn, skrebate, a JDK, and Rscript with praznik)

To cover another metric, add a function that yields its cases, and mark it with @metric.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import scipy
import sklearn
import skrebate
from scipy import stats
from sklearn.feature_selection import mutual_info_classif, mutual_info_regression
from sklearn.metrics import mutual_info_score
from sklearn.neighbors import NearestNeighbors

type Column = list[float] | list[str]
type Table = dict[str, Column]  # the target comes last

HERE = Path(__file__).parent
SCIPY = f"SciPy {scipy.__version__}"
SKLEARN = f"scikit-learn {sklearn.__version__}"


@dataclass
class Case:
    """One tool's value for each feature of a table."""

    table: str
    tool: str
    values: list[float]
    k: int = 0


def numbers(values: Iterable[float]) -> list[float]:
    return [round(float(v), 6) for v in values]


def labels(codes: Iterable[int]) -> list[str]:
    return [f"v{int(code)}" for code in codes]


def numeric_table(rows: int = 120) -> Table:
    rng = np.random.default_rng(1)
    a, b, noise = rng.normal(size=(3, rows))
    return {
        "rising": numbers(a),
        "falling": numbers(1000 - 50 * b),
        "skewed": numbers(np.exp(2 * a + rng.normal(size=rows))),
        "whole": numbers(rng.integers(0, 5, rows)),
        "noise": numbers(rng.uniform(size=rows)),
        "y": numbers(2 * a + b + noise / 2),
    }


def categorical_table(rows: int = 200) -> Table:
    rng = np.random.default_rng(2)
    y = rng.choice(6, rows, p=[0.4, 0.25, 0.15, 0.1, 0.07, 0.03])
    return {
        "copy": labels(y),
        "noisy": labels(np.where(rng.uniform(size=rows) < 0.6, y, rng.integers(0, 6, rows))),
        "coarse": labels(y // 3),
        "noise": labels(rng.integers(0, 4, rows)),
        "many": labels(rng.integers(0, 90, rows)),
        "y": labels(y),
    }


def counts_table(rows: int = 12) -> Table:
    rng = np.random.default_rng(3)
    return {
        "counts": numbers(rng.integers(1, 500, rows)),
        "zeros": numbers(rng.integers(1, 9, rows) * (np.arange(rows) % 3 == 0)),
        "probabilities": numbers(rng.dirichlet(np.full(rows, 0.5))),
        "certain": numbers(np.arange(rows) == 4),
        "y": numbers(rng.integers(1, 40, rows)),
    }


def class_table(seed: int, sizes: list[int]) -> Table:
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return {
        "strong": numbers(2 * y + rng.normal(size=len(y))),
        "weak": numbers(100 * (y % 2 + 2 * rng.normal(size=len(y)))),
        "skewed": numbers(rng.exponential(size=len(y))),
        "noise": numbers(rng.uniform(size=len(y))),
        "y": labels(y),
    }


def with_categories(seed: int, table: Table) -> Table:
    rng = np.random.default_rng(seed)
    first = np.array(next(iter(table.values())))
    return {
        "related": labels(np.digitize(first + rng.normal(size=len(first)), [-0.5, 0.5, 2])),
        "coin": labels(rng.integers(0, 2, len(first))),
        **table,
    }


def overlapping_table(seed: int, rows: int = 150) -> Table:
    """Categories that repeat, and complete, each other in what they tell."""
    rng = np.random.default_rng(seed)
    sources = rng.integers(0, 3, (4, rows))
    noisy_copies = []
    for i in range(10):
        copied = rng.uniform(size=rows) < 0.9 - 0.06 * i
        noisy_copies.append(np.where(copied, sources[i % 4], rng.integers(0, 2 + i % 3, rows)))
    y = (sources[0] + (sources[1] == sources[2]) + (sources[3] > 1) + (rng.uniform(size=rows) < 0.1)) // 2
    return {**{f"x{i}": labels(column) for i, column in enumerate(noisy_copies)}, "y": labels(y)}


def continuous_table(rows: int = 300) -> Table:
    rng = np.random.default_rng(12)
    a, b, c = rng.normal(size=(3, rows))
    columns = {"line": a, "bend": 40 * b, "skewed": np.exp(a + c), "y": a + b**2 + rng.normal(size=rows) / 3}
    return {name: [round(float(v), 9) for v in column] for name, column in columns.items()}


TABLES: dict[str, Table] = {
    "numeric": numeric_table(),
    "numeric-mixed": with_categories(4, numeric_table(80)),
    "categorical": categorical_table(),
    "counts": counts_table(),
    "continuous": continuous_table(),
    "overlapping": overlapping_table(10),
    "overlapping-too": overlapping_table(11),
    "two-classes": class_table(5, [60, 40]),
    "unequal-classes": class_table(6, [55, 30, 14, 4]),
    "lone-row-class": class_table(7, [25, 14, 1]),
    "classes-mixed": with_categories(8, class_table(9, [45, 30, 15])),
}


def by_feature(name: str, tool: str, score: Callable[[Column, Column], float]) -> Case:
    *features, target = TABLES[name].values()
    return Case(name, tool, [float(score(feature, target)) for feature in features])


def arff(table: Table) -> str:
    lines = ["@relation table"]
    for name, column in table.items():
        kind = "{" + ",".join(sorted(set(map(str, column)))) + "}" if isinstance(column[0], str) else "numeric"
        lines.append(f"@attribute {name} {kind}")
    return "\n".join([*lines, "@data", *(",".join(map(str, row)) for row in zip(*table.values())), ""])


def weka(name: str, evaluator: str, k: int = 0) -> Case:
    command = ["java", "-cp", sys.argv[1], str(HERE / "WekaScores.java"), evaluator, *(["-K", str(k)] if k else [])]
    version, *scores = subprocess.check_output(command, input=arff(TABLES[name]), text=True).split()
    return Case(name, f"Weka {version}", [float(score) for score in scores], k)


type Metric = Callable[[], Iterator[Case]]

METRICS: dict[str, Metric] = {}


def metric(cases: Metric) -> Metric:
    METRICS[cases.__name__.replace("_", "-")] = cases
    return cases


@metric
def pearson() -> Iterator[Case]:
    for name in ["numeric", "counts"]:
        yield by_feature(name, SCIPY, lambda f, y: stats.pearsonr(f, y).statistic)


@metric
def mi() -> Iterator[Case]:
    yield by_feature("categorical", SKLEARN, mutual_info_score)


@metric
def entropy() -> Iterator[Case]:
    yield by_feature("counts", SCIPY, lambda p, _: stats.entropy(p))


@metric
def kl() -> Iterator[Case]:
    yield by_feature("counts", SCIPY, stats.entropy)


@metric
def relieff() -> Iterator[Case]:
    for name in ["two-classes", "unequal-classes", "lone-row-class", "classes-mixed", "numeric", "numeric-mixed"]:
        for k in [3, 10]:
            yield weka(name, "ReliefFAttributeEval", k)


@metric
def spearman() -> Iterator[Case]:
    for name in ["numeric", "counts"]:
        yield by_feature(name, SCIPY, lambda f, y: stats.spearmanr(f, y).statistic)


@metric
def eta() -> Iterator[Case]:
    def from_f_test(f: Column, y: Column) -> float:
        groups = [np.array(f)[np.array(y) == label] for label in sorted(set(y))]
        between = stats.f_oneway(*groups).statistic * (len(groups) - 1)
        return np.sqrt(between / (between + len(y) - len(groups)))

    for name in ["two-classes", "unequal-classes", "lone-row-class"]:
        yield by_feature(name, SCIPY, from_f_test)


@metric
def cramers_v() -> Iterator[Case]:
    def association(f: Column, y: Column) -> float:
        return stats.contingency.association(stats.contingency.crosstab(f, y).count)

    for name in ["categorical", "overlapping"]:
        yield by_feature(name, SCIPY, association)


@metric
def gain_ratio() -> Iterator[Case]:
    yield weka("categorical", "GainRatioAttributeEval")


@metric
def symmetric_uncertainty() -> Iterator[Case]:
    yield weka("categorical", "SymmetricalUncertAttributeEval")


@metric
def mi_knn() -> Iterator[Case]:
    yield by_feature("continuous", SKLEARN, lambda f, y: mutual_info_regression(np.c_[f], y, random_state=0)[0])
    for name in ["two-classes", "unequal-classes", "lone-row-class"]:
        # Within a class of 7 rows or fewer, scikit-learn switches to a search whose rounding can count the
        # third neighbour as nearer than itself. Its tree search, used for every larger class, does not.
        tree_search = partial(NearestNeighbors, algorithm="kd_tree")
        with patch("sklearn.feature_selection._mutual_info.NearestNeighbors", tree_search):
            yield by_feature(name, SKLEARN, lambda f, y: mutual_info_classif(np.c_[f], y, random_state=0)[0])


@metric
def multisurf() -> Iterator[Case]:
    *features, target = TABLES["two-classes"].values()
    fitted = skrebate.MultiSURF().fit(np.array(features).T, np.unique(target, return_inverse=True)[1])
    yield Case("two-classes", f"skrebate {skrebate.__version__}", fitted.feature_importances_.tolist())


def praznik(method: str) -> Iterator[Case]:
    """The values are the places of the features, in the order chosen."""
    script = f"""d <- read.csv(file("stdin"), stringsAsFactors = TRUE)
        cat(format(packageVersion("praznik")), praznik::{method}(d[-ncol(d)], d$y, 8)$selection - 1)"""
    for name in ["overlapping", "overlapping-too"]:
        text = "\n".join(",".join(map(str, row)) for row in [TABLES[name], *zip(*TABLES[name].values())]) + "\n"
        version, *places = subprocess.check_output(["Rscript", "-e", script], input=text, text=True).split()
        yield Case(name, f"praznik {version}", [float(place) for place in places], 8)


@metric
def mrmr() -> Iterator[Case]:
    return praznik("MRMR")


@metric
def jmi() -> Iterator[Case]:
    return praznik("JMI")


@metric
def cmim() -> Iterator[Case]:
    return praznik("CMIM")


def as_json(name: str, column: Column) -> dict[str, str | Column]:
    kind = "labels" if isinstance(column[0], str) else "numbers"
    return {"name": name, kind: column}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    tables = {
        name: [as_json(key, column) for key, column in table.items()] for name, table in TABLES.items()
    }
    metrics = {name: [asdict(case) for case in cases()] for name, cases in METRICS.items()}
    text = json.dumps({"tables": tables, "metrics": metrics}, separators=(",", ":"), allow_nan=False)
    # A line for each column and each case keeps diffs readable.
    (HERE / "reference.json").write_text(text.replace("[{", "[\n{").replace("},{", "},\n{") + "\n")


if __name__ == "__main__":
    main()
