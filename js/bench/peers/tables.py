"""Write the benchmark's tables as CSV, and "workbook" as .xlsx: python tables.py FOLDER SHAPE[.VARIANT]...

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
    "workbook": ("normal", 100_000, 18),
    "wider": ("normal", 500, 90_000),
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


def variant(table: pd.DataFrame, name: str, rng: np.random.Generator) -> pd.DataFrame:
    features, rows = table.columns[:-2], len(table)
    few = table[[*features[:24], "label", "amount"]]
    match name:
        case "untied":  # for peers that break ties another way
            few = few.drop(columns=features[8:24]).head(20_000)
            return few.assign(**{c: few[c] + rng.normal(size=len(few)) / 100 for c in few if c != "label"})
        case "binned":  # for peers that bin another way
            bins = {c: pd.qcut(few[c], 10, labels=False, duplicates="drop") for c in features[:24]}
            return few.assign(**{c: "bin" + codes.astype(str) for c, codes in bins.items()})
        case "100-classes":
            return table.assign(label="class" + pd.qcut(table["amount"], 100, labels=False).astype(str))
        case "100k-levels":
            levels = {c: pd.Series(rng.integers(100_000, size=rows)) for c in features[5:15]}
            return table.assign(**{c: "level" + codes.astype(str) for c, codes in levels.items()})
        case "all-ties":
            signs = {c: (table[c] > 0).astype(int) for c in features[:10]}
            return table[[*signs, "label", "amount"]].assign(**signs)
        case "few-values":
            rounded = {c: table[c].round().clip(-3, 3) for c in features[:4]}
            return table[[*rounded, "label", "amount"]].assign(**rounded)
        case "heavy-tails":
            return table.assign(**{c: (table[c] / rng.normal(size=rows)).round(5) for c in features})
        case "far-row":
            return table.assign(**{c: table[c].mask(table.index == 0, -1e99) for c in features})
        case "lognormal":
            return table.assign(**{c: np.exp(6 * table[c]).map("{:.6g}".format) for c in features})
        case "groups":  # ten rows of each customer, who has a part in the target
            customer = table.index // 10
            amount = (table["amount"] + 2 * rng.normal(size=rows)[customer]).round(5)
            return table.assign(customer_id=customer, label=np.where(amount > 0, "yes", "no"), amount=amount)
        case "time":  # a row for each hour, and a target that drifts
            amount = (table["amount"] + rng.normal(size=rows).cumsum() / 30).round(5)
            hours = pd.date_range("2010-01-01", periods=rows, freq="h")
            return table.assign(time=hours, label=np.where(amount > amount.median(), "yes", "no"), amount=amount)
        case "missing":
            return table.assign(**{c: table[c].mask(rng.random(rows) < 0.1) for c in features})
        case "sorted":
            return table.assign(**{c: np.sort(table[c]) for c in features}).sort_values("x0")
        case "quoted":
            return table.assign(**{c: 'say "' + table[c].round(1).astype(str) + '", then' for c in features})
        case "17-digits":
            return table.assign(**{c: table[c] + rng.normal(size=rows) / 1e6 for c in features})
    raise ValueError(name)


if __name__ == "__main__":
    for wanted in sys.argv[2:]:
        shape, *changes = wanted.split(".")
        generator = np.random.default_rng(1)
        made = make_table(*SHAPES[shape], generator)
        for change in changes:
            made = variant(made, change, generator)
        if shape == "workbook":
            made.to_excel(Path(sys.argv[1], f"{wanted}.xlsx"), index=False)
        else:
            made.to_csv(Path(sys.argv[1], f"{wanted}.csv"), index=False)
