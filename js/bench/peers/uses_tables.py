"""Write the tables for js/bench/uses.js, and describe them as JSON: python uses_tables.py FOLDER"""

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


def awkward_cases(rng: np.random.Generator) -> list[tuple[pd.DataFrame, dict]]:
    """Each table with what to expect of a snippet: see Case in js/bench/snippets.js."""
    cases = []

    def add(name: str, table: pd.DataFrame, low: float, high: float, target: str = "y", **expected: list[str]) -> None:
        cases.append((table, {"name": name, "target": target, "range": [low, high], **expected}))

    for name, table in awkward_tables(300, rng).items():
        add(name, table, 0.5, 1, table.columns[-1], picked=list(table.columns[:7]))

    rows = 600
    a, b, noise = rng.normal(size=(3, rows))
    yes = np.where(a + b + 0.3 * noise > 0, "sí", "no")
    money = pd.DataFrame({"Größe ($)": [f"${5000 + 900 * v:,.2f}" for v in a], "if": [f"{50 + 9 * v:.1f}%" for v in b]})
    add("money-and-a-leak", money.assign(leak=np.where(yes == "no", 0, 1), y=yes), 0.85, 0.97, inputs=["Größe", "x_if"])
    # Guessing is right half of the time, and one of two equal causes makes that three quarters.
    add("one-column", money.assign(y=yes), 0.65, 0.82, picked=["if"], inputs=["x_if"])
    add("nothing-chosen", pd.DataFrame({"a": a, "y": b}), -0.05, 0, inputs=[])
    add("no-class-chosen", pd.DataFrame({"a": rng.normal(size=rows), "y": yes}), 0.4, 0.6, inputs=[])
    ticked = np.where(b + 0.2 * noise > 0, "x", "")
    add("code-and-tick-box", pd.DataFrame({"age": np.where(b > 0, -999, 40 + 5 * a).round(), "y": ticked}), 0.88, 1)

    code = rng.integers(40, size=rows)
    by_code = pd.DataFrame({"branch": code, "y": rng.normal(size=40)[code] + 0.2 * noise})
    add("numbers-as-labels", by_code, 0.7, 1, picked=["branch"], inputs=["branch"])
    classes = np.array([f"-c{i % 20}" for i in code], dtype=object)
    classes[0] = "alone"
    add("many-classes", pd.DataFrame({"colour": [f"c{i % 20}" for i in code], "y": classes}), 0.9, 1, picked=["colour"])

    day = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(1000, size=rows), "D")
    weekend = pd.DataFrame({"when": day.strftime("%d/%m/%Y"), "y": 3 * (day.dayofweek > 4) + 0.3 * noise})
    add("weekday", weekend, 0.8, 1, inputs=["when__seconds", "when__weekday"])
    add("date-target", pd.DataFrame({"age": (day.max() - day).days + 50 * a, "y": day}), 0.85, 1, picked=["age"])

    # In the rest, a model that is tested on rows like those it has seen would seem almost perfect.
    person = np.repeat(np.arange(60), 10)
    marks = pd.DataFrame(rng.normal(size=(60, 4))[person].round(3), columns=["u", "v", "w", "y"])
    marks = marks.assign(y=marks.y + 0.1 * noise, a=a)
    add("groups", marks.assign(patient_id=person).sample(frac=1, random_state=1), -2, 0.3, picked=["u", "v"])
    add("groups-without-id", marks.sample(frac=1, random_state=1), -2, 0.3, picked=["u", "v"])
    waves = pd.DataFrame({"u": np.arange(rows) + a, "y": np.sin(np.arange(rows) / 20) + 0.1 * noise})
    add("periods", waves.assign(date=pd.date_range("2020-01-01", periods=rows)), -4, 0.3, picked=["u"])
    week = np.tile(np.arange(30), 20)
    panel = pd.DataFrame({"store_id": np.repeat(np.arange(20), 30), "a": a})
    panel["date"] = pd.Timestamp("2020-01-06") + pd.to_timedelta(7 * week, "D")
    panel["y"] = a + rng.normal(size=20)[panel.store_id] + np.sin(week / 4) + 0.1 * noise
    add("groups-and-periods", panel, -0.5, 0.55, picked=["a"])
    originals = pd.DataFrame(rng.normal(size=(150, 5)), columns=["u", "v", "w", "x", "y"])
    add("copies", pd.concat([originals] * 4).sample(frac=1, random_state=1), -1, 0.1, picked=["u", "v"])
    return cases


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
    awkward = awkward_cases(np.random.default_rng(1))
    for table, case in awkward:
        table.to_csv(folder / f"{case['name']}.csv", index=False)
    noisy = {f"{kind}-{seed}": noisy_table(kind, np.random.default_rng(seed)) for kind in KINDS for seed in SEEDS}
    for name, table in noisy.items():
        table[:TRAIN].to_csv(folder / f"{name}-train.csv", index=False)
        table[TRAIN:].to_csv(folder / f"{name}-test.csv", index=False)
    print(json.dumps({"awkward": [case for _, case in awkward], "noisy": list(noisy)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
