"""Write the tables for js/bench/uses.js, and print their names as JSON: python uses_tables.py FOLDER"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

KINDS = ["linear", "curved", "interaction", "three_classes", "pure_noise"]
SEEDS = range(1000, 1003)
TRAIN, TEST, COLUMNS = 500, 1000, 100


def awkward_tables(rows: int, rng: np.random.Generator) -> dict[str, pd.DataFrame]:
    """Names that break careless quoting, every kind of column, and missing values in all of them and in the target."""
    a = rng.normal(size=rows)
    b = rng.normal(size=rows)
    group = rng.integers(3, size=rows)
    day = rng.integers(90, size=rows)
    table = pd.DataFrame(
        {
            "it's \"quoted\"": a.round(3),
            "back\\slash\\": b.round(3),
            "two\nlines # `tick`": np.array(["red", "green, dark", "青"])[group],
            "日付 [día] <1>": (pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D")).strftime("%Y-%m-%d"),
            "=1+1": rng.integers(5, size=rows),
            "{x} $y %s 🙂": rng.choice(["yes", "no"], rows),
            "right\u202eleft": rng.normal(size=rows).round(3),
        }
    )
    table = table.mask(rng.random(table.shape) < 0.05).assign(id=[f"row{i}" for i in range(rows)], constant=1)
    amount = a + b + 1.5 * group + day / 20 + 0.3 * rng.normal(size=rows)
    targets = {
        "two-classes": (amount > np.median(amount)).astype(int),
        "three-classes": np.array(["low", "middle", "高"])[pd.qcut(amount, 3, labels=False)],
        "numeric": amount.round(3),
    }
    missing = rng.random(rows) < 0.05
    masked = {name: pd.Series(y, dtype=object).mask(missing) for name, y in targets.items()}
    return {name: table.assign(**{'the "target" [y]': y}) for name, y in masked.items()}


def noisy_table(kind: str, rng: np.random.Generator) -> pd.DataFrame:
    """Equal classes that depend on five columns at most."""
    x = rng.normal(size=(TRAIN + TEST, COLUMNS)).round(4)
    signal = {
        "linear": x[:, :5] @ [1, 0.8, 0.6, 0.4, 0.2],
        "curved": x[:, 0] ** 2 + 1.5 * np.sin(2 * x[:, 1]) + abs(x[:, 2]),
        "interaction": 2 * x[:, 0] * x[:, 1] + 0.5 * x[:, 2],
        "three_classes": x[:, 0] + x[:, 1] ** 2 + x[:, 2] * x[:, 3],
        "pure_noise": 0,
    }[kind]
    classes = pd.qcut(signal + 0.5 * rng.normal(size=len(x)), 3 if kind == "three_classes" else 2, labels=False)
    table = pd.DataFrame(x[:, rng.permutation(COLUMNS)], columns=[f"x{i}" for i in range(COLUMNS)])
    return table.assign(y=np.array(["a", "b", "c"])[classes])


def main(folder: Path) -> None:
    awkward = awkward_tables(300, np.random.default_rng(1))
    for name, table in awkward.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    noisy = {f"{kind}-{seed}": noisy_table(kind, np.random.default_rng(seed)) for kind in KINDS for seed in SEEDS}
    for name, table in noisy.items():
        table[:TRAIN].to_csv(folder / f"{name}-train.csv", index=False)
        table[TRAIN:].to_csv(folder / f"{name}-test.csv", index=False)
    print(json.dumps({"awkward": list(awkward), "noisy": list(noisy)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
