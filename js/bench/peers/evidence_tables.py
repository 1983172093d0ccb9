"""Writes tables with dependent rows or hidden effects: evidence_tables.py FOLDER FIRST_SEED TABLES_PER_KIND.

The target is y. Columns named true* bear on it. Those named noise* were drawn apart from it, though they may repeat or
drift as it does. Any other column says whose row it is, or when.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter

Rng = np.random.Generator
Columns = dict[str, np.ndarray]


def drifting(rng: Rng, rows: int, memory: float) -> np.ndarray:
    series = lfilter([1], [1, -memory], rng.normal(size=rows))
    return (series - series.mean()) / series.std()


def trait(rng: Rng, who: np.ndarray) -> np.ndarray:
    """A value for each unit, in each of its rows."""
    return rng.normal(size=who.max() + 1)[who]


def noise(count: int, draw: Callable[[], np.ndarray], name: str = "noise") -> Columns:
    return {f"{name}{i}": draw() for i in range(count)}


def days(numbers: np.ndarray) -> np.ndarray:
    return (pd.Timestamp("2019-01-01") + pd.to_timedelta(numbers, unit="D")).strftime("%Y-%m-%d")


def yes_or_no(condition: np.ndarray) -> np.ndarray:
    return np.where(condition, "yes", "no")


def shuffled(rng: Rng, table: pd.DataFrame) -> pd.DataFrame:
    return table.sample(frac=1, random_state=rng)


def visits(rng: Rng, people: int = 150, most_visits: int = 23) -> pd.DataFrame:
    who = np.repeat(np.arange(people), rng.integers(2, most_visits + 1, people))
    x = {"patient_id": 1000 + who, "true_trait": trait(rng, who), "true_reading": rng.normal(size=len(who))}
    y = 0.7 * x["true_trait"] + 0.25 * x["true_reading"] + trait(rng, who) + 0.5 * rng.normal(size=len(who))
    x |= noise(4, lambda: trait(rng, who), "noise_trait")
    x |= noise(4, lambda: trait(rng, who) + rng.normal(size=len(who)), "noise_mixed")
    x |= noise(4, lambda: yes_or_no(trait(rng, who) > 0), "noise_label")
    return pd.DataFrame({**x, "y": y})


def visits_shuffled(rng: Rng) -> pd.DataFrame:
    table = visits(rng)
    return shuffled(rng, table.assign(y=yes_or_no(table.y > 0.5)))


def visits_without_id(rng: Rng) -> pd.DataFrame:
    return shuffled(rng, visits(rng).drop(columns="patient_id"))


def households(rng: Rng) -> pd.DataFrame:
    return shuffled(rng, visits(rng, 600, 3).rename(columns={"patient_id": "HH"}))


def speakers(rng: Rng) -> pd.DataFrame:
    """The target never changes within a group."""
    who = np.repeat(np.arange(120), 10)
    cause = trait(rng, who)
    x = {"speaker": np.char.add("s", who.astype(str)), "true_pitch": cause + 0.3 * rng.normal(size=len(who))}
    x |= noise(10, lambda: trait(rng, who) + 0.3 * rng.normal(size=len(who)))
    return pd.DataFrame({**x, "y": yes_or_no(cause + trait(rng, who) > 0)})


def series(rng: Rng, memory: float = 0.95, rows: int = 1500) -> pd.DataFrame:
    x = {"date": days(np.arange(rows)), "true_slow": drifting(rng, rows, memory), "true_fast": rng.normal(size=rows)}
    x |= noise(12, lambda: drifting(rng, rows, memory))
    return pd.DataFrame({**x, "y": 0.7 * x["true_slow"] + 0.25 * x["true_fast"] + drifting(rng, rows, memory)})


def series_without_date(rng: Rng) -> pd.DataFrame:
    return series(rng, 0.9).drop(columns="date")


def random_walks(rng: Rng) -> pd.DataFrame:
    return series(rng, 1.0)


def events(rng: Rng, rows: int = 4000) -> pd.DataFrame:
    """Many rows a day, in no order."""
    day = rng.integers(300, size=rows)
    x = {"when": days(day), "true_size": rng.normal(size=rows)}
    x |= noise(10, lambda: drifting(rng, 300, 0.8)[day] + 0.3 * rng.normal(size=rows))
    return pd.DataFrame({**x, "y": drifting(rng, 300, 0.8)[day] + 0.2 * x["true_size"] + rng.normal(size=rows)})


def panel(rng: Rng, shops: int = 40, weeks: int = 100) -> pd.DataFrame:
    shop, week = np.divmod(np.arange(shops * weeks), weeks)

    def slow() -> np.ndarray:
        return trait(rng, shop) + 0.3 * drifting(rng, weeks, 0.95)[week] + 0.1 * rng.normal(size=len(shop))

    x = {"store": shop + 1, "week": days(7 * week), "true_offer": (rng.random(len(shop)) < 0.1).astype(int)}
    return pd.DataFrame({**x, **noise(12, slow), "y": slow() + 0.25 * x["true_offer"]})


def countries(rng: Rng, count: int = 60, years: int = 25) -> pd.DataFrame:
    """Each country wanders by itself."""
    country, year = np.divmod(np.arange(count * years), years)

    def wandering() -> np.ndarray:
        steps = 0.4 * rng.normal(size=(count, years)) + 0.1 * rng.normal(size=(count, 1))
        return 2 * trait(rng, country) + steps.cumsum(axis=1).ravel()

    x = {"nation": np.char.add("Land ", country.astype(str)), "year": 1995 + year, "true_index": wandering()}
    return pd.DataFrame({**x, **noise(10, wandering), "y": 0.7 * x["true_index"] + wandering()})


def oversampled(rng: Rng, rows: int = 1000) -> pd.DataFrame:
    x = {"true_plan": rng.choice(list("abcd"), rows), "noise_age": rng.integers(18, 78, rows)}
    x |= noise(4, lambda: rng.choice(list("abcd"), rows))
    table = pd.DataFrame({**x, "y": yes_or_no(rng.random(rows) < np.where(x["true_plan"] == "a", 0.2, 0.02))})
    copies = table[table.y == "yes"].sample(850, replace=True, random_state=rng)
    return shuffled(rng, pd.concat([table, copies]))


def independent(rng: Rng, rows: int = 900) -> pd.DataFrame:
    x = {"true_a": rng.normal(size=rows)}
    x["true_b"] = 0.6 * x["true_a"] + 0.8 * rng.normal(size=rows)
    x |= noise(12, lambda: rng.normal(size=rows))
    return pd.DataFrame({**x, "y": yes_or_no(x["true_a"] + 0.4 * x["true_b"] + rng.normal(size=rows) > 1.2)})


def jittered_copies(rng: Rng) -> pd.DataFrame:
    table = pd.concat([independent(rng, 300)] * 5)
    numbers = table.columns.drop("y")
    table[numbers] += 0.02 * rng.normal(size=(len(table), len(numbers)))
    return shuffled(rng, table)


def sorted_by_target(rng: Rng) -> pd.DataFrame:
    return independent(rng).sort_values("y")


def sorted_by_column(rng: Rng) -> pd.DataFrame:
    return independent(rng).sort_values("true_a")


def with_chance(rng: Rng, x: Columns, chance: np.ndarray) -> pd.DataFrame:
    rows = len(chance)
    return pd.DataFrame({**x, **noise(8, lambda: rng.normal(size=rows)), "y": yes_or_no(rng.random(rows) < chance)})


def hour(rng: Rng) -> pd.DataFrame:
    when = pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(3 * 365 * 86400, size=5000), unit="s")
    return with_chance(rng, {"true_when": when}, np.where(when.hour < 6, 0.95, 0.05))


def tail(rng: Rng) -> pd.DataFrame:
    amount = rng.normal(size=5000)
    return with_chance(rng, {"true_amount": amount}, np.where(amount > np.quantile(amount, 0.99), 0.95, 0.2))


def codes(rng: Rng) -> pd.DataFrame:
    shop = rng.integers(200, size=6000)
    return with_chance(rng, {"true_shop": shop + 1}, rng.choice([0.2, 0.8], 200)[shop])


KINDS: list[Callable[[Rng], pd.DataFrame]] = [
    visits, visits_shuffled, visits_without_id, households, speakers, series, series_without_date, random_walks, events,
    panel, countries, oversampled, jittered_copies, sorted_by_target, sorted_by_column, hour, tail, codes,
]  # fmt: skip

if __name__ == "__main__":
    folder, first_seed, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    for kind in KINDS:
        for seed in range(first_seed, first_seed + count):
            table = kind(np.random.default_rng(seed))
            numbers = table.select_dtypes(float).round(4)
            table.assign(**numbers).to_csv(folder / f"{kind.__name__}-{seed}.csv", index=False)
