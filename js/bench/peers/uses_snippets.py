"""Run snippets, and check that each model predicts: python uses_snippets.py (TABLE SNIPPET)..."""

import runpy
import sys

import pandas as pd


def check(table: str, script: str) -> None:
    df = pd.read_csv(table)
    made = runpy.run_path(script, {"df": df})
    assert made["X"].notna().any().all(), f"{script} lost a column's values"
    predictions = made["model"].predict(made.get("data", made["X"]))
    assert len(predictions) == df[made["target"]].count(), f"{script} did not keep the rows with a target"


if __name__ == "__main__":
    for table, script in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        check(table, script)
