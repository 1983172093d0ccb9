"""Write the benchmark's tables as CSV: python tables.py FOLDER NAME...

Each ends with two targets, `label` (two classes) and `amount` (a number). Both depend on the first five
columns only: in a line, through a square, and through an interaction.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

SHAPES = {  # kind, rows, feature columns
    "small": ("normal", 1_000, 20),
    "square": ("normal", 10_000, 100),
    "tall": ("normal", 100_000, 50),
    "wide": ("normal", 500, 10_000),
    "snp": ("genotype", 2_000, 1_000),
    "mixed": ("mixed", 100_000, 30),
    "mixed-10k": ("mixed", 10_000, 30),
    "million": ("normal", 1_000_000, 50),
}


def make_table(kind: str, rows: int, columns: int, rng: np.random.Generator) -> pd.DataFrame:
    x = rng.binomial(2, 0.4, (rows, columns)) if kind == "genotype" else rng.normal(size=(rows, columns)).round(5)
    z = (x[:, :5] - x[:, :5].mean(0)) / x[:, :5].std(0)
    amount = z[:, 0] + 0.5 * z[:, 1] + (z[:, 2] ** 2 - 1) + 1.5 * z[:, 3] * z[:, 4] + rng.normal(size=rows)
    table = pd.DataFrame(x, columns=[f"x{i}" for i in range(columns)])
    if kind == "mixed":
        for i in range(10, 20):
            levels = np.array([f"group {k}, type {i}" for k in range(2 ** (i - 9))])
            table[f"x{i}"] = levels[rng.integers(len(levels), size=rows)]
        for i in range(20, 25):
            table[f"x{i}"] = rng.poisson(3 * (i - 19), rows)
        for i in range(25, 30):
            table[f"x{i}"] = table[f"x{i}"].mask(rng.random(rows) < 0.1)
    targets = pd.DataFrame({"label": np.where(amount > np.median(amount), "yes", "no"), "amount": amount.round(5)})
    return pd.concat([table, targets], axis=1)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        make_table(*SHAPES[name], np.random.default_rng(1)).to_csv(Path(sys.argv[1], f"{name}.csv"), index=False)
